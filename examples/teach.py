"""Teach a sense with five labelled rows, and use the new model."""

from pathlib import Path
from tempfile import TemporaryDirectory

import spacy

import spacy_newsense

with TemporaryDirectory() as folder:
    spacy_newsense.train(folder, labels=Path(__file__).with_name("labels.csv"))
    nlp = spacy.blank("ja")
    nlp.add_pipe("newsense", config={"model_path": folder, "targets": ["投げる"]})
    for doc in nlp.pipe(["型が違うときは例外を投げます。", "投手が速いボールを投げた。"]):
        print(doc.text, [token._.sense for token in doc if token._.sense])
