"""For those who work on this package. Users need none of it."""
