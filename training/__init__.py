"""The bundled model's recipe, the experiments and the benchmark."""
