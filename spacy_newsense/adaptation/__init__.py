"""Learns from a user's corpus and labels."""
