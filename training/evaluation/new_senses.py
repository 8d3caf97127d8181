"""Evaluates the new-sense flag through the component: on unseen running text, and on written slang."""

import csv
import json
from collections.abc import Iterable
from itertools import chain, groupby, islice, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import spacy
import typer
from sklearn.metrics import roc_auc_score
from spacy.language import Language

from spacy_newsense.arrays import key_of

from ..novelty import labels
from .clean_sets import clean_sets
from .results import results_folder, table, write_results

_DRAWN = 180
_MOST_CHARACTERS = 150_000  # Of one source.
_TECHNICAL = ("blog_ezoe", "blog_spiegel", "lecture_notes")
_CLEAN = ("news", "wikipedia", "chat")


class Flag(NamedTuple):
    place: labels.Place
    word: str
    marked: str  # Its sentence.


def main(data: Path, build: Path) -> None:
    nlp, nlp_in_mode_a = (_pipeline(build, mode) for mode in "CA")
    cases = labels.read_sentences(labels.REPORTED_SENTENCES)
    slang = {"mode C": separation(nlp, cases), "mode A": separation(nlp_in_mode_a, cases)}
    if (given := data / "evaluation" / "new_senses.jsonl").exists():
        rows = map(json.loads, filter(str.strip, given.read_text(encoding="utf-8-sig").splitlines()))
        own = [labels.Case(row["text"], row["start"], row["end"], row["new"]) for row in rows]
        slang[f"{given.name}, whose words the judge may know"] = separation(nlp, own)
    sources = {source[0].source: _shortened(source) for source in labels.unseen_sources(data, "reported")}
    clean = clean_sets(data, "reported")
    for name in set(_CLEAN) & set(clean):
        sources[name] = _shortened(
            [labels.Paragraph(name, str(n), 0, text) for n, text in enumerate(clean[name])]
        )
    flags = {name: flags_in(nlp, paragraphs) for name, paragraphs in sorted(sources.items())}
    drawn = drawn_evenly([own for name, own in flags.items() if name not in _CLEAN], _DRAWN)
    verdicts = labels.read_verdicts(labels.REPORTED_VERDICTS)
    groups = {name: [name] for name in flags} | {
        "blogs and lecture notes": list(_TECHNICAL),
        "all unseen sources": [name for name in flags if name not in _CLEAN],
        "general prose": [name for name in flags if name not in _TECHNICAL],
    }
    running = {
        title: _figures(
            sum(len(paragraph.text) for name in names for paragraph in sources[name]),
            sum(len(flags[name]) for name in names),
            [verdicts.get(flag.place) for flag in drawn if flag.place[0] in names],
        )
        for title, names in groups.items()
        if names and set(names) <= set(flags)
    }
    tables = [_table("Written slang and jargon beside ordinary uses (an unscored use counts as 0)", slang)]
    if running:
        tables.append(_table("Running text, reported half", running))
    if unjudged := [flag for flag in drawn if flag.place not in verdicts]:
        path = results_folder(build) / "new_senses_unjudged.tsv"
        _write_unjudged(path, unjudged)
        tables.append(f"{len(unjudged)} drawn flags lack a verdict. They are in {path.name}.\n")
    write_results(build, "new_senses", {"slang": slang, "running": running}, tables)


def separation(nlp: Language, cases: list[labels.Case]) -> dict[str, Any]:
    words = [
        doc.char_span(case.start, case.start + 1, alignment_mode="expand")[0]  # type: ignore[index]
        for case, doc in zip(cases, nlp.pipe(case.text for case in cases), strict=True)
    ]
    new, flagged = np.array([[case.new for case in cases], [word._.is_new_sense for word in words]])
    return {
        "uses": len(cases),
        "unscored": sum(word._.new_sense_score is None for word in words),
        "AUC": float(roc_auc_score(new, [word._.new_sense_score or 0 for word in words])),
        "new uses flagged": float(flagged[new].mean()),
        "ordinary uses flagged": float(flagged[~new].mean()),
    }


def flags_in(nlp: Language, paragraphs: list[labels.Paragraph]) -> list[Flag]:
    flags = []
    for paragraph, doc in zip(paragraphs, nlp.pipe(each.text for each in paragraphs), strict=True):
        for span in doc.spans["new_senses"]:
            before = paragraph.text[: span.start_char].rpartition("。")[2]
            after = "".join(paragraph.text[span.end_char :].partition("。")[:2])
            place = (paragraph.source, paragraph.document, paragraph.number, span.start_char)
            flags.append(Flag(place, span.text, f"{before}《{span.text}》{after}"))
    return flags


def drawn_evenly(sources: Iterable[list[Flag]], count: int) -> list[Flag]:
    """From each source in turn, by a hash of the place, so that a flag which stays is drawn again."""
    turns = zip_longest(*(sorted(flags, key=_chance) for flags in sources))
    return list(islice(filter(None, chain.from_iterable(turns)), count))


def _pipeline(build: Path, mode: str) -> Language:
    nlp = spacy.blank("ja", config={"nlp": {"tokenizer": {"split_mode": mode}}})
    nlp.add_pipe("newsense", config={"model_path": str(build / "model")})
    return nlp


def _shortened(paragraphs: list[labels.Paragraph]) -> list[labels.Paragraph]:
    """Whole documents, at random."""
    documents = {name: list(own) for name, own in groupby(paragraphs, key=lambda each: each.document)}
    kept: list[labels.Paragraph] = []
    characters = 0
    for name in sorted(documents, key=key_of):
        if characters < _MOST_CHARACTERS:
            kept += documents[name]
            characters += sum(len(each.text) for each in documents[name])
    return kept


def _chance(flag: Flag) -> int:
    return key_of(repr(flag.place))


def _figures(characters: int, flags: int, verdicts: list[str | None]) -> dict[str, Any]:
    judged = len(verdicts) - verdicts.count(None)
    return {
        "characters": characters,
        "flags per 10,000": 10_000 * flags / characters,
        "judged": judged,
        "real": verdicts.count("new"),
        "share": verdicts.count("new") / judged if judged else None,
    }


def _write_unjudged(path: Path, flags: list[Flag]) -> None:
    """Shuffled, and with no score, for judging blind."""
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file, delimiter="\t", lineterminator="\n")
        rows.writerow(["source", "document", "paragraph", "start", "word", "sentence"])
        rows.writerows(
            [*flag.place, flag.word, flag.marked]
            for flag in sorted(flags, key=lambda each: key_of(each.marked))
        )


def _table(title: str, rows: dict[str, dict[str, Any]]) -> str:
    header = ["", *next(iter(rows.values()))]
    return table(title, header, ([name, *row.values()] for name, row in rows.items()))


if __name__ == "__main__":
    typer.run(main)
