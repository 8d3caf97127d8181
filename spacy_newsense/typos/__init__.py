"""Typos and their corrections."""
