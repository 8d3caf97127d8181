"""The trained models: arrays in and out, with no spaCy and no files."""
