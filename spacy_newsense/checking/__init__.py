"""Checks users' files: settings, and results at their places."""
