"""The recipes of the packed dictionary and of its expressions."""
