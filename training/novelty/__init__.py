"""The recipe of the new-sense score."""
