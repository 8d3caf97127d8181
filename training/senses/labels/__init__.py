"""Sense labels for the bundled model: the evidence, and the model-labelled data files."""
