"""Internal. The words that every layer shares; nothing here needs the compiler."""
