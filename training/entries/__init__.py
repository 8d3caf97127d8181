"""The recipe of the finder of entries."""
