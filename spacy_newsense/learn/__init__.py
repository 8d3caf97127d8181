"""Builds the models. Only this package imports gensim and scikit-learn."""
