"""Runs textlint's Japanese presets on the text that the typo check is measured on."""

import json
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from spacy_newsense.errors import InputError

from ..typos.prose import read_verdicts
from .results import results_folder, table, write_results
from .typo_flags import (
    CASES,
    Flag,
    found_share,
    judged,
    real_share,
    reported_errors,
    reported_prose,
    write_unjudged,
)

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
            None,
        )
        for file in files
        for each in file["messages"]
        for start in [each["column"] - 1]
        if not each["ruleId"].endswith(_OF_WHOLE_SENTENCES)
    ]


def main(data: Path, build: Path) -> None:
    errors, prose = reported_errors(data), reported_prose(data, _CHARACTERS_A_SOURCE)
    stored, figures = read_verdicts(CASES / "typo_verdicts.tsv"), {}
    every: dict[Flag, bool | None] = {}
    for preset in PRESETS:
        verdicts = judged(prose, flags_in([each.text for each in prose], preset), stored)
        found = found_share(errors, flags_in([each.wrong for each in errors], preset))
        figures[preset] = {"found": found["all"]["found"], **real_share(prose, verdicts)["all"]}
        every |= verdicts
    write_unjudged(results_folder(build) / "textlint_unjudged.tsv", prose, every)
    header = ["Preset", "Errors found", "Flags", "Per 10,000 characters", "Judged", "Real"]
    rows = ([preset, *each.values()] for preset, each in figures.items())
    write_results(build, "textlint", figures, [table("textlint", header, rows)])


if __name__ == "__main__":
    typer.run(main)
