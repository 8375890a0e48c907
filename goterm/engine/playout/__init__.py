"""Internal. Playouts that draw their moves from a policy learned from games."""
