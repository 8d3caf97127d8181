"""The recipe of the typo model."""
