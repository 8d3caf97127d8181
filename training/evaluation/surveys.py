"""Gives documents to discovery as a user would: in a JSON Lines file."""

import io
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy_newsense.discovery.survey import SHARD_CHARACTERS, Survey
from spacy_newsense.errors import fail
from spacy_newsense.parallel import Workers
from spacy_newsense.readers import read_batches
from spacy_newsense.store.folder import load_model


def survey_of(documents: list[str], model_path: Path | None) -> Survey:
    survey = Survey(load_model(model_path), io.BytesIO())
    with TemporaryDirectory() as folder:
        path = Path(folder) / "corpus.jsonl"
        records = (json.dumps({"text": text}, ensure_ascii=False) for text in documents)
        path.write_text("\n".join(records), encoding="utf-8")
        list(survey.read(read_batches([path], SHARD_CHARACTERS, fail), model_path, Workers()))
    return survey
