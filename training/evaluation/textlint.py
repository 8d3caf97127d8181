"""Runs textlint's Japanese presets on the text that the typo check is measured on."""

import json
import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from spacy_newsense.errors import InputError

from ..data.sources import SourceDocument, sources
from .flags import DRAWN, Group, precision_by_source, read_verdicts, total
from .known_errors import Flag, found_share, reported_errors
from .places import Place, drawn_evenly
from .results import results_folder, table, write_results
from .sheets import write_sheet

PRESETS = ("japanese", "ja-technical-writing")
_CHARACTERS_A_SOURCE = 12_000  # The presets flag so much that this gives hundreds of flags.
_PARAGRAPHS_A_FILE = 50
# These mark a whole sentence, or its end, for its length or style. That touches an error only by chance.
_OF_WHOLE_SENTENCES = ("sentence-length", "ja-no-mixed-period")


def flags_in(texts: Sequence[str], preset: str) -> list[Flag]:
    if (program := shutil.which("textlint")) is None:
        packages = " ".join(f"textlint-rule-preset-{each}" for each in PRESETS)
        raise InputError(f"textlint is not on the PATH. Run: npm install --global textlint {packages}")
    with TemporaryDirectory() as folder:
        for first in range(0, len(texts), _PARAGRAPHS_A_FILE):
            Path(folder, f"{first}.txt").write_text(
                "\n\n".join(texts[first : first + _PARAGRAPHS_A_FILE]), "utf-8"
            )
        command = [program, "--no-textlintrc", "--preset", preset, "--format", "json", folder]
        files = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)
    return [
        Flag(
            int(Path(file["filePath"]).stem) + each["line"] // 2,
            start,
            start + each["range"][1] - each["range"][0],
        )
        for file in files
        for each in file["messages"]
        for start in [each["column"] - 1]
        if not each["ruleId"].endswith(_OF_WHOLE_SENTENCES)
    ]


def main(data: Path, build: Path) -> None:
    errors, texts = reported_errors(data), list(_beginnings(data))
    paragraphs = [(each, line) for each in texts for line in re.finditer(r".*\S.*", each.text)]
    figures, drawn = {}, []
    for preset in PRESETS:
        flags = {
            Place(document.source, document.id, line.start() + flag.start, line.start() + flag.end)
            for flag in flags_in([line[0] for _, line in paragraphs], preset)
            for document, line in [paragraphs[flag.text]]
        }
        drawn += drawn_evenly(flags, DRAWN)
        precision = total(precision_by_source(texts, flags, read_verdicts(Group.TYPOS)))
        figures[preset] = {
            "Errors found": found_share(errors, flags_in([each.wrong for each in errors], preset))["all"][
                "found"
            ],
            "Flags per 10,000 characters": precision.rate,
            "Drawn: real": precision.real,
            "Wrong": precision.wrong,
            "Unjudged": precision.unjudged,
        }
    write_sheet(results_folder(build) / "textlint_unjudged.tsv", Group.TYPOS, texts, drawn)
    rows = ([preset, *each.values()] for preset, each in figures.items())
    write_results(build, "textlint", figures, [table("textlint", ["Preset", *figures[PRESETS[0]]], rows)])


def _beginnings(data: Path) -> Iterator[SourceDocument]:
    for source in sources(data, "reported"):
        left = _CHARACTERS_A_SOURCE
        for document in source.documents():
            if left > 0:
                yield document._replace(text=document.text[:left])
                left -= len(document.text)


if __name__ == "__main__":
    typer.run(main)
