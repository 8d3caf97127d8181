"""The recipe of the packed dictionary."""
