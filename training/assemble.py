"""Step `assemble`: joins the parts into a model."""

from pathlib import Path

import typer

from spacy_newsense.dictionary.packed import PackedDictionary
from spacy_newsense.entries import EntryFinder
from spacy_newsense.model import Card, Model, library_versions
from spacy_newsense.novelty.judge import NoveltyModel
from spacy_newsense.senses.classifier import SenseModel
from spacy_newsense.store.folder import save_model
from spacy_newsense.store.parts import load_part
from spacy_newsense.text.lexicon import Lexicon
from spacy_newsense.text.network import Network
from spacy_newsense.thesaurus.background import Background
from spacy_newsense.typos.judge import TypoModel

from .data.credits import notice_for, sources_of
from .network.stored import Progress
from .recipes import digests_of, settings_of


def main(data: Path, build: Path) -> None:
    lexicon = load_part(Lexicon, build / "lexicon", "lexicon")
    sources, settings = sources_of(data, build), settings_of(build) | rounds_in(build)
    model = Model(
        card=Card(sources, notice_for(sources), library_versions(), settings, digests_of(build, settings)),
        lexicon=lexicon,
        network=load_part(Network, build / "network", "network"),
        background=load_part(Background, build / "background", "background"),
        dictionary=load_part(PackedDictionary, build / "dictionary", "dictionary"),
        entries=load_part(EntryFinder, build / "entries", "entries"),
        senses=load_part(SenseModel, build / "senses", "senses"),
        novelty=load_part(NoveltyModel, build / "novelty", "novelty"),
        typos=load_part(TypoModel, build / "typos", "typos"),
    )
    save_model(model, build / "model")
    print(f"Wrote {build / 'model'}.")


def rounds_in(build: Path) -> dict[str, int]:
    """Those that the network really had. A small corpus gets fewer than were asked for."""
    rounds, start = (load_part(Progress, build / "network", name).rounds for name in ("progress", "start"))
    return {"rounds": rounds, "network_start_rounds": start}


if __name__ == "__main__":
    typer.run(main)
