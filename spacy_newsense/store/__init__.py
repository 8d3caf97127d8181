"""Models as files."""

from pathlib import Path

BUNDLED = Path(__file__).parents[1] / "data"
