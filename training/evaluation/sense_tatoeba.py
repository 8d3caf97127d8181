"""Evaluates the senses on Tatoeba's human tags, in the sentences that training held out."""

from pathlib import Path

import typer

from spacy_newsense.store.folder import load_model

from ..senses.tagged import held_out_tags
from .reading import model_in
from .sense_cases import SenseCase
from .senses import report


def main(data: Path, build: Path) -> None:
    dictionary, cases = load_model(model_in(build)).dictionary, []
    for text, start, form, (entry, number) in held_out_tags(data, build):
        name, end = dictionary.label(dictionary.entry(entry), number), start + len(form.surface)
        cases.append(SenseCase("tatoeba", "", text, 0, text, start, end, form.norm, (name,), False))
    report(build, "sense_tatoeba", {"tatoeba": cases}, model_in(build))


if __name__ == "__main__":
    typer.run(main)
