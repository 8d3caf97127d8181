"""Text that remembers where each of its characters stood in a file, through any number of edits."""

import re
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass


@dataclass(slots=True)
class Traced:
    text: str
    # For each character, the span of the source that it came from. Untouched text needs only ranges.
    starts: Sequence[int]
    ends: Sequence[int]

    @classmethod
    def of(cls, source: str) -> "Traced":
        return cls(source, range(len(source)), range(1, len(source) + 1))

    @classmethod
    def join(cls, pieces: Iterable["Traced"]) -> "Traced":
        if isinstance(pieces, list) and len(pieces) == 1:
            return pieces[0]
        texts, starts, ends = [], array("i"), array("i")
        for piece in pieces:
            texts.append(piece.text)
            starts.extend(piece.starts)
            ends.extend(piece.ends)
        return cls("".join(texts), starts, ends)

    def __getitem__(self, part: slice) -> "Traced":
        return Traced(self.text[part], self.starts[part], self.ends[part])

    def at(self, match: re.Match[str], group: int | str = 0) -> "Traced":
        """The part that a match in `text` covers. It is empty for a group that took no part."""
        return self[slice(*match.span(group))]

    def find_all(self, pattern: re.Pattern[str]) -> Iterator["Traced"]:
        """Each match, or its last group if it has any."""
        return (self.at(match, match.lastindex or 0) for match in pattern.finditer(self.text))

    def strip(self) -> "Traced":
        kept = self.text.strip()
        if len(kept) == len(self.text):
            return self
        start = self.text.index(kept)
        return self[start : start + len(kept)]

    def lines(self) -> list["Traced"]:
        lines, start = [], 0
        for line in self.text.split("\n"):
            lines.append(self[start : start + len(line)])
            start += len(line) + 1
        return lines

    def replaced_by(self, text: str) -> "Traced":
        """Other text in this one's place. Its characters share the place evenly, or else each has it all."""
        if not text:
            return self[:0]
        step, rest = divmod(len(self.text), len(text))
        if rest:
            return Traced(text, [self.starts[0]] * len(text), [self.ends[-1]] * len(text))
        return Traced(text, self.starts[::step], self.ends[step - 1 :: step])

    def sub(self, pattern: re.Pattern[str], replacement: str | Callable[[str], str]) -> "Traced":
        """Replace each match of a pattern that matches no empty string."""
        return self._rewritten(
            pattern,
            lambda match: self.at(match).replaced_by(
                replacement if isinstance(replacement, str) else replacement(match[0])
            ),
        )

    def keep_groups(self, pattern: re.Pattern[str]) -> "Traced":
        """Cut each match down to its last group, or to nothing if no group took part."""
        return self._rewritten(
            pattern, lambda match: self.at(match, match.lastindex) if match.lastindex else self[:0]
        )

    def _rewritten(self, pattern: re.Pattern[str], rewrite: Callable[[re.Match[str]], "Traced"]) -> "Traced":
        if not pattern.search(self.text):
            return self

        def pieces() -> Iterable[Traced]:
            done = 0
            for match in pattern.finditer(self.text):
                yield self[done : match.start()]
                yield rewrite(match)
                done = match.end()
            yield self[done:]

        return Traced.join(pieces())
