"""How far a use is from the known uses of its word."""
