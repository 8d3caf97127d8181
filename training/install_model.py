"""Command `install-model`: copies a built model into the package."""

from pathlib import Path

import typer

from spacy_newsense.store.folder import BUNDLED, load_model, save_model


def main(build: Path) -> None:
    save_model(load_model(build / "model"), BUNDLED)
    print(f"Copied {build / 'model'} to {BUNDLED}.")


if __name__ == "__main__":
    typer.run(main)
