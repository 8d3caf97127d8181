"""Step `typo-lists`: the spellings, misspellings and runs of tokens that the corpora and JMdict vouch for."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import typer
from rich.progress import track

from spacy_newsense.arrays import Keys
from spacy_newsense.counts import Tally, tally_once
from spacy_newsense.dictionary.entries import Entry
from spacy_newsense.store.parts import save_part
from spacy_newsense.text.kana import KANJI, KATAKANA, to_katakana
from spacy_newsense.text.tokens import Form
from spacy_newsense.typos.ngrams import KeyFilter, ngram_keys, surface_keys
from spacy_newsense.typos.spellings import Spellings, sound_keys

from ..data.corpus import Shard, shards_in
from ..data.jmdict import read_jmdict
from ..homophones.counting import DAMPED_SOURCES
from .misspellings import misspellings_of, right_stems, set_phrases

FOLDER = "typo_lists"
_MOST_RUNS = 5_000_000  # Each takes nine bits of the model.
_LEAST_DOCUMENTS = 2
_MOST_SPELLINGS = 42_000
_NAME_DAMPING = 20
_LEAST_SAVED_USES = 3


def main(data: Path, build: Path) -> None:
    counts: Counter[Form] = Counter()
    runs = Tally.merge(_read(shard, counts) for shard in track(shards_in(build), "Counting runs of tokens"))
    entries = read_jmdict(data)
    surfaces: Counter[str] = Counter()
    for form, count in counts.items():
        surfaces[form.surface] += count
    seen = KeyFilter.of(np.concatenate([_commonest(runs), surface_keys(right_stems(entries))]))
    folder = build / FOLDER
    save_part(seen, folder, "seen")
    save_part(spellings_of(counts, entries), folder, "spellings")
    save_part(misspellings_of(entries, surfaces, seen), folder, "misspellings")
    least = min(_LEAST_SAVED_USES, 1 + counts.total() // 1_000_000)
    rows = [[*form, count] for form, count in counts.items() if count >= least]
    (folder / "forms.json").write_text(json.dumps(rows, ensure_ascii=False), encoding="utf-8")
    (folder / "phrases.txt").write_text("\n".join(set_phrases(entries)), encoding="utf-8")


def load_phrases(build: Path) -> frozenset[str]:
    return frozenset((build / FOLDER / "phrases.txt").read_text(encoding="utf-8").splitlines())


def load_form_counts(build: Path) -> Counter[Form]:
    rows = json.loads((build / FOLDER / "forms.json").read_text(encoding="utf-8"))
    return Counter({Form(*row[:-1]): row[-1] for row in rows})


def _read(shard: Shard, counts: Counter[Form]) -> Tally:
    """The documents that hold each run. A pair counts double, since fewer make it certain."""
    tokens = shard.tokens()
    share = 0.3 if shard.source in DAMPED_SOURCES else 1
    uses = np.ceil(np.bincount(tokens.form_ids) * share).astype(int).tolist()
    counts.update(dict(zip(tokens.forms[1:], uses[1:], strict=False)))
    ends = np.cumsum([paragraphs for _, paragraphs in shard.documents()])
    documents = ends.searchsorted(tokens.text_of(np.arange(len(tokens))), "right")
    pairs, triples = (keys[:, None] for keys in ngram_keys(tokens))
    return Tally.merge([tally_once(pairs, documents, _LEAST_DOCUMENTS), tally_once(triples, documents)])


def _commonest(runs: Tally) -> Keys:
    least = 2 * _LEAST_DOCUMENTS if len(runs) > _MOST_RUNS else 1
    while len(runs := runs.at_least(least)) > _MOST_RUNS:
        least += 1
    print(f"Kept {len(runs):,} runs of tokens, with a count of {least} or more.")
    return runs.entries


def spellings_of(counts: Counter[Form], entries: Sequence[Entry]) -> Spellings:
    uses: dict[tuple[str, str], float] = defaultdict(float)
    for form, count in counts.items():
        reading = form.reading if KANJI.search(form.surface) else to_katakana(form.surface)
        if form.surface.isalpha() and KATAKANA.fullmatch(reading) and "数詞" not in form.tag:
            uses[form.surface, reading] += count / (_NAME_DAMPING if "固有名詞" in form.tag else 1)
    for word in _common_words(entries):
        uses[word] += _NAME_DAMPING
    chosen = sorted(sorted(uses, key=lambda word: -uses[word])[:_MOST_SPELLINGS])
    keys = [sound_keys(reading) for _, reading in chosen]
    owners = np.arange(len(chosen), dtype=np.uint16).repeat(list(map(len, keys)))
    order = np.argsort(np.concatenate(keys), kind="stable")
    return Spellings(
        [text for text, _ in chosen],
        np.array([each[0] for each in keys]),
        np.log1p([uses[word] for word in chosen]).astype(np.float16),
        np.concatenate(keys)[order],
        owners[order],
    )


def _common_words(entries: Iterable[Entry]) -> Iterator[tuple[str, str]]:
    for entry in entries:
        first = (entry.spellings or entry.readings)[0]
        if first.priorities and not first.notes and "n" in entry.senses[0].pos:
            yield first.text, to_katakana(entry.readings[0].text)


if __name__ == "__main__":
    typer.run(main)
