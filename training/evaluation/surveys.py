"""Gives documents to discovery as a user would: in a JSON Lines file."""

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy_newsense.discovery.survey import SHARD_CHARACTERS, Survey
from spacy_newsense.errors import fail
from spacy_newsense.parallel import Workers
from spacy_newsense.readers import read_batches


@contextmanager
def as_file(documents: list[str]) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "corpus.jsonl"
        records = (json.dumps({"text": text}, ensure_ascii=False) for text in documents)
        path.write_text("\n".join(records), encoding="utf-8")
        yield path


def survey_of(documents: list[str], model_path: Path | None) -> Survey:
    survey = Survey(io.BytesIO())
    with as_file(documents) as path:
        list(survey.read(read_batches([path], SHARD_CHARACTERS, fail), model_path, Workers()))
    return survey
