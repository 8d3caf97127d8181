"""How far five labels of a minor sense reach among its later uses, and how many others they change."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from spacy_newsense.arrays import expand_ranges
from spacy_newsense.senses.classifier import SenseModel
from spacy_newsense.senses.labelled import LabelledUses
from spacy_newsense.store.folder import load_model, save_model
from spacy_newsense.text.tokenizer import norm_of, tokenize

from ..senses.labels.label import Label, SenseNames
from .reading import pipeline, trained
from .sense_cases import SenseCase
from .senses import tokens_of

LABELS = 5
DRAWS = 5  # Of each word's labels.
TAUGHT = "taught"


def from_typical_uses(
    base: Path | None, cases: list[SenseCase], seed: int, *, hidden: bool, draws: int = DRAWS
) -> dict[str, float]:
    """The `cases` are random uses of some words. Five of a word's second sense are labelled, as they come.

    The label is a name of the user's own. If that sense is `hidden`, the model lacks it, as it would a new
    one, though its encoder has still learnt from it.
    """
    by_word, names = defaultdict(list), SenseNames(load_model(base).dictionary)
    for case in cases:
        # Only the paragraph bears on a sense, and whole documents take far longer.
        by_word[case.word].append(case._replace(text=case.paragraph, offset=0))
    minor = {
        word: sense
        for word, own in by_word.items()
        for sense, count in Counter(case.senses[0] for case in own).most_common()[1:2]
        if count > LABELS
    }
    if not minor:
        return {"words": 0}
    others = [(case, sense) for word, sense in minor.items() for case in by_word[word]]
    others = [(case, sense) for case, sense in others if sense not in case.senses]
    random, drawn = Random(seed), []
    for _ in range(draws):
        records, later = [], []
        for word, sense in minor.items():
            own = [case for case in by_word[word] if case.senses[0] == sense]
            random.shuffle(own)
            records += [_record(case.paragraph, case.start, case.end) for case in own[:LABELS]]
            later += [(case, sense) for case in own[LABELS:]]
        keys = [names.key_of(sense) for sense in minor.values() if hidden]
        drawn.append(_taught(base, records, later, others, seed, keys))
    return {name: float(np.mean([each[name] for each in drawn])) for name in drawn[0]}


def from_doubtful_uses(
    base: Path | None, real: Iterable[Label], cases: list[SenseCase], seed: int
) -> dict[str, float]:
    """The labels are `real` uses that a model was unsure of, and has learnt. The later uses are the `cases`.

    The senses are any minor ones of those cases, so many are hard to tell from their neighbours.
    """
    names, by_sense, by_word = SenseNames(load_model(base).dictionary), defaultdict(list), defaultdict(list)
    tested = {case.paragraph for case in cases}
    for label in real:
        if label.text not in tested:
            by_sense[label.senses[0]].append(label)
    for case in cases:
        if not case.in_expression:
            by_word[norm_of(case.word)].append(case)
    records, later, others, random = [], [], [], Random(seed)
    for word, own in sorted(by_word.items()):
        minor = [sense for sense, _ in Counter(case.senses[0] for case in own).most_common()[1:]]
        for sense in minor:
            labelled = list(_records(by_sense[names.key_of(sense)], word))
            if len(labelled) >= LABELS:
                records += random.sample(labelled, LABELS)
                later += [(case, sense) for case in own if case.senses[0] == sense]
                others += [(case, sense) for case in own if sense not in case.senses]
                break
    return _taught(base, records, later, others, seed, []) if records else {"words": 0}


def _taught(
    base: Path | None, records: list[dict[str, Any]], later: list[tuple[SenseCase, str]],
    others: list[tuple[SenseCase, str]], seed: int, hidden: list[int],
) -> dict[str, float]:  # fmt: skip
    """Each use comes with its word's taught sense. Before any label, the dictionary's name for it counts."""
    cases, senses = zip(*later, *others, strict=True)

    def answers(model: Path | None) -> list[str]:
        return [token._.sense for token in tokens_of(pipeline(model, typos=False), cases)]

    with trained(base, "labels", records, seed) as folder:
        if hidden:
            model = load_model(folder)
            folder = folder.with_name("hidden")
            save_model(replace(model, senses=without_senses(model.senses, hidden)), folder)
        gets_it = [answer == TAUGHT for answer in answers(folder)]

    def shares(kind: str, given: list[bool]) -> dict[str, float]:
        return {
            f"reached{kind}": sum(given[: len(later)]) / len(later),
            f"changed{kind}": sum(given[len(later) :]) / max(len(others), 1),
        }

    figures = {"words": len(records) // LABELS, "later uses": len(later), "other uses": len(others)}
    if hidden:
        return figures | shares("", gets_it)
    before = [answer == sense for answer, sense in zip(answers(base), senses, strict=True)]
    return figures | shares("", gets_it) | shares(" by the listed sense", before)


def without_senses(model: SenseModel, keys: list[int]) -> SenseModel:
    """As if the dictionary lacked them: their glosses, their shares and their uses are gone."""
    inventory, labelled = model.inventory, model.labelled
    kept = ~np.isin(inventory.keys, keys)
    rows = np.union1d([0], inventory.described[kept])
    starts, ends = labelled.starts[rows], labelled.starts[rows + 1]
    uses = expand_ranges(starts, ends)[1]
    return replace(
        model,
        inventory=replace(
            inventory,
            keys=inventory.keys[kept],
            shares=inventory.shares[kept],
            registers=inventory.registers[kept],
        ),
        labelled=LabelledUses(
            labelled.centres[rows],
            labelled.counts[rows],
            labelled.usual[:, rows],
            np.append([0], (ends - starts).cumsum()),
            labelled.vectors[uses],
            labelled.features[:, uses],
        ),
    )


def _record(text: str, start: int, end: int) -> dict[str, Any]:
    return {"text": text, "spans": [{"start": start, "end": end, "label": TAUGHT}]}


def _records(labels: list[Label], word: str) -> Iterator[dict[str, Any]]:
    """Of those whose token is the word, and not another spelling of its entry or a part of a compound."""
    tokens = tokenize(label.text for label in labels)
    for number, label in enumerate(labels):
        for position in tokens.overlapping(number, label.start, label.start + 1):
            if tokens.form(position).norm == word:
                yield _record(label.text, int(tokens.starts[position]), tokens.end(position))
