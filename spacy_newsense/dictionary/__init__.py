"""JMdict, as the model holds it."""
