"""Reads, checks and tokenizes the data folder."""
