"""Text as tokens, and what every model knows of them."""
