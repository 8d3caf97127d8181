"""What a run read and what it passed over, so that nothing unread is called clean."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..messages import _

_MOST_NAMED = 5


@dataclass
class Coverage:
    """`find_files` and `read_batches` fill this in. A file that raised an error is in none of its fields."""

    with_japanese: int = 0
    # In a format that we know, so the absence of Japanese prose is a result.
    without_japanese: list[str] = field(default_factory=list)
    # Named with a suffix that we do not know, and without Japanese as plain text: it may be there, encoded.
    unknown: list[str] = field(default_factory=list)
    skipped_suffixes: Counter[str] = field(default_factory=Counter)
    git_ignored: list[str] = field(default_factory=list)
    excluded: int = 0
    # What the user did not name. Such a file may be a scan, or need an extra, without failing the run.
    found_in_folders: set[Path] = field(default_factory=set)
    unread: dict[str, list[str]] = field(default_factory=dict)  # Names, by the cause.

    def leave_unread(self, name: str, cause: str) -> None:
        self.unread.setdefault(cause, []).append(name)

    @property
    def files_read(self) -> int:
        return self.with_japanese + len(self.without_japanese)

    @property
    def is_nothing_read(self) -> bool:
        """Whether no file could be read, other than because the user excluded them all."""
        left_out = self.unknown or self.unread or self.skipped_suffixes or self.git_ignored
        only_excluded = self.excluded and not left_out
        return not self.files_read and not only_excluded

    def notes(self) -> Iterator[str]:
        """Sentences that say what was not read and why. They hold file names, unescaped."""
        for cause, names in self.unread.items():
            yield _("Not read: {files}: {cause}").format(files=listed(names), cause=cause)
        if self.unknown:
            yield _(
                "Not read, since the format is unknown and shows no Japanese as plain text: {files}"
            ).format(files=listed(self.unknown))
        if self.skipped_suffixes:
            counts = [f"{suffix} ({count:,})" for suffix, count in self.skipped_suffixes.most_common()]
            yield _("Not read, since these formats are skipped in folders: {suffixes}").format(
                suffixes=listed(counts)
            )
        if self.git_ignored and not self.with_japanese:
            yield _("Not read, since .gitignore lists them: {files}").format(files=listed(self.git_ignored))
        if self.without_japanese:
            yield _("No Japanese prose was found in: {files}").format(files=listed(self.without_japanese))


def listed(names: Sequence[str]) -> str:
    shown = ", ".join(names[:_MOST_NAMED])
    if len(names) <= _MOST_NAMED:
        return shown
    return _("{names} and {count:,} more").format(names=shown, count=len(names) - _MOST_NAMED)
