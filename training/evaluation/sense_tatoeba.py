"""Evaluates the senses on Tatoeba's human tags, in the sentences that training held out."""

from pathlib import Path

import typer

from ..entries.index import split_of
from .reading import model_in
from .sense_cases import SenseCase
from .senses import report
from .tagged import human_tagged


def main(data: Path, build: Path) -> None:
    tagged, cases = human_tagged(data, build), []
    tokens = tagged.tokens
    for position, word, sense in zip(tagged.positions, tagged.words, tagged.senses, strict=True):
        text, place = (
            tagged.texts[tokens.text_of(position)],
            (int(tokens.starts[position]), tokens.end(position)),
        )
        if split_of(text) == "reported":
            cases.append(SenseCase("tatoeba", "", text, 0, text, *place, word, (sense,), False))
    report(build, "sense_tatoeba", {"tatoeba": cases}, model_in(build))


if __name__ == "__main__":
    typer.run(main)
