"""Step `evaluate-network`: the real errors of the reported repositories that a stored network alone finds."""

from pathlib import Path

import typer

from spacy_newsense.store.parts import load_part
from spacy_newsense.text.lexicon import Lexicon

from ..evaluation.results import table, write_results
from .stored import StoredNetwork
from .validation import FLAG_RATE, Validation


def main(data: Path, build: Path, network: Path | None = None) -> None:
    stored = StoredNetwork.load(network or build / "network")
    validation = Validation.read(data, "reported")
    lexicon = load_part(Lexicon, build / "lexicon", "lexicon")
    found = validation.found(stored.network, lexicon) if validation else {}
    title = (
        f"Real errors that the network alone finds, at {FLAG_RATE * 10_000:.0f} flags in 10,000 characters"
    )
    write_results(build, "network", found, [table(title, ["Kind", "Found"], found.items())])


if __name__ == "__main__":
    typer.run(main)
