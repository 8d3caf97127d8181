"""The spaCy factory and component."""
