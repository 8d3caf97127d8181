"""Word senses, new senses and conversion typos in Japanese text."""
