"""Counts which words stand with which, to tell homophones apart."""
