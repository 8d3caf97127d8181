"""Which kanji people really write for which. Sound alone allows far more mix-ups than are ever made."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Confusions:
    # By the letters that were written and then by those that were meant: how many authors made the slip.
    authors: dict[str, dict[str, int]]

    def count(self, written: str, meant: str) -> int:
        return self.authors.get(written, {}).get(meant, 0)
