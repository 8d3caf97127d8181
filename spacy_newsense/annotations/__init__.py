"""Applies a model and the user's options. Every front end goes through this package."""
