"""The recipe of the context network."""
