"""Which sense a word has."""
