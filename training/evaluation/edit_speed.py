"""What an edit costs the language server, as a share of its first check of the file."""

import gc
from itertools import cycle
from pathlib import Path
from statistics import median
from time import process_time

from spacy_newsense.checking.open_file import OpenFile
from spacy_newsense.checking.settings import SettingsFinder

_CHARACTERS = 100_000
_EDITS = 7


def time_edits(texts: list[str], model: Path, characters: int = _CHARACTERS) -> dict[str, float]:
    """For each format, the median CPU time of typing into one paragraph ÷ that of the first check."""
    paragraphs = _paragraphs(texts, characters)
    _seconds(OpenFile(Path("warm.md")), paragraphs[:1], model)  # Loading is no part of the first check.
    ratios = {}
    for name, suffix in [("plain text", ".txt"), ("Markdown", ".md")]:
        file, edited = OpenFile(Path("benchmark").with_suffix(suffix)), list(paragraphs)
        first, edits = _seconds(file, edited, model), []
        for number in range(_EDITS):
            edited[len(edited) * number // _EDITS] += "さらに書き足す。"
            edits.append(_seconds(file, edited, model))
        ratios[f"Language server: an edit ÷ the first check, {name}"] = median(edits) / first
    return ratios


def _paragraphs(texts: list[str], characters: int) -> list[str]:
    """Numbered when the texts have to be used again, since a copy would cost nothing."""
    paragraphs, size = [], 0
    for number, text in enumerate(cycle(texts)):
        paragraphs.append(text if number < len(texts) else f"{text}（{number}）")
        size += len(paragraphs[-1])
        if size >= characters:
            break
    return paragraphs


def _seconds(file: OpenFile, paragraphs: list[str], model: Path) -> float:
    text = "\n\n".join(paragraphs)
    gc.collect()
    start = process_time()
    file.check(text, SettingsFinder(model_path=model))
    for finding in file.findings:
        _ = finding.place, finding.message  # All that a diagnostic needs.
    return process_time() - start
