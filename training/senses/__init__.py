"""The recipe of the sense model."""
