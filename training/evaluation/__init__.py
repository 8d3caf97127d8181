"""Step `evaluate`: one module for each group of tables."""
