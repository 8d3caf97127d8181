"""The recipe of the bundled model, its evaluations and the benchmark."""
