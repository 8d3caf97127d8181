"""Hands flags and fixes back inside a Word document, as an editor would: in comments and tracked changes."""
