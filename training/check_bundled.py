"""Command `check-bundled`: says which steps' recipes have moved on from the bundled model."""

import tomllib
from pathlib import Path

import typer

from spacy_newsense.model import Card
from spacy_newsense.store import BUNDLED
from spacy_newsense.store.parts import load_part

from .recipes import read_project, recipe_digests


def main(model: Path = BUNDLED) -> None:
    """Fails if any has, unless the package's version is one of development."""
    moved = moved_on(load_part(Card, model, "model.card"))
    if not moved:
        print("The bundled model was built by today's recipe.")
        return
    print(f"The recipes of these steps have changed since the bundled model was built: {', '.join(moved)}.")
    version = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    if ".dev" not in version:
        raise SystemExit(f"Version {version} is a release, so rebuild the model. See docs/model.md.")


def moved_on(card: Card) -> list[str]:
    # project.yml's own settings of the network are for training from nothing, not from a checkpoint.
    network = {name: each for name, each in card.settings.items() if name.startswith(("rounds", "network_"))}
    today = recipe_digests(read_project()["vars"] | network)
    return [step for step, digest in today.items() if card.digests.get(step, {}).get("recipe") != digest]


if __name__ == "__main__":
    typer.run(main)
