"""The recipe of the expressions."""
