"""Internal. The figures of `goterm bench`: each module but `figure` has a `figures()`."""
