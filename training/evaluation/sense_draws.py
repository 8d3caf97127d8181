"""Puts uses of polysemous words in the seeded order in which the sense sets were labelled."""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import accumulate, chain, islice, zip_longest
from pathlib import Path
from random import Random
from typing import NamedTuple

import spacy_newsense
from spacy_newsense.dictionary.packed import PackedDictionary
from spacy_newsense.store.parts import load_part
from spacy_newsense.text.context import Trait, traits_of
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.text.tokens import Form

from ..data.corpus import read_texts
from .clean_sets import HALVES, half_of
from .sense_cases import paragraph_at

FREQUENT_IN_FIELD = 10
TIMES_AS_FREQUENT = 3
MOST_OF_A_WORD = 4
FIELDS = ("software", "law")
ORDINARY = ("chat", "news", "wikipedia")

_KATAKANA = "[ァ-ヺー]"
_KANJI = "[々一-鿿]"
_RUN = re.compile(f"{_KATAKANA}+|{_KANJI}+")


class Draw(NamedTuple):
    file: str
    document: str
    start: int  # In the document's text.
    form: Form
    paragraph: str
    offset: int  # Of the paragraph in the document's text.


def random_draws(data: Path, file: str, half: str, dictionary: PackedDictionary) -> list[Draw]:
    """Every polysemous token of one half of a file, shuffled."""
    draws = [
        draw
        for name, text in read_texts(data / file)
        if half_of(name) == half
        for draw in _targets(file, name, text)
    ]
    words = {draw.form.lemma for draw in draws}
    polysemous = {word for word in words if sum(len(each.senses) for each in dictionary.written(word)) > 1}
    draws = [draw for draw in draws if draw.form.lemma in polysemous]
    Random(f"{file} {half}").shuffle(draws)
    return draws


def field_draws(draws: list[Draw], ordinary: list[Draw]) -> Iterator[Draw]:
    """Of a field's random draws, the first few of each noun or verb that is much more frequent there."""
    uses, elsewhere = (Counter(draw.form.norm for draw in each) for each in (draws, ordinary))
    scale = TIMES_AS_FREQUENT * len(draws) / len(ordinary)
    taken: Counter[str] = Counter()
    for draw in draws:
        word, traits = draw.form.norm, traits_of(draw.form)
        is_frequent = uses[word] >= max(FREQUENT_IN_FIELD, scale * elsewhere[word])
        if is_frequent and traits & Trait.TOPICAL and traits & (Trait.NOUN | Trait.VERB):
            taken[word] += 1
            if taken[word] <= MOST_OF_A_WORD:
                yield draw


def word_draws(data: Path, words: Collection[str]) -> dict[str, Iterator[Draw]]:
    """Uses of nouns, one from a document, from the held-out text of both halves and from the corpora.

    No neighbouring word is searched for, as that would favour easy sentences. Rare senses come up because
    the files take turns, the held-out ones first.
    """
    by_file = defaultdict(list)
    for path in data.glob("*/*/*.jsonl*"):
        file = path.relative_to(data).as_posix()
        holders = defaultdict(list)
        for name, text in read_texts(path):
            for word in set(_RUN.findall(text)).intersection(words):
                holders[word].append((name, text))
        for word, documents in holders.items():
            by_file[word].append((file, documents))
    return {word: _in_turns(word, sorted(by_file[word])) for word in words}


def _in_turns(word: str, files: list[tuple[str, list[tuple[str, str]]]]) -> Iterator[Draw]:
    random = Random(word)
    random.shuffle(files)
    files.sort(key=lambda each: each[0].startswith("corpora"))
    lists = [[(file, *each) for each in random.sample(texts, len(texts))] for file, texts in files]
    for file, document, text in filter(None, chain.from_iterable(zip_longest(*lists))):
        if draw := _one_use(file, document, text, word, random):
            yield draw


def _one_use(file: str, document: str, text: str, word: str, random: Random) -> Draw | None:
    """A random occurrence of the word outside compounds, if it is a token there."""
    script = _KATAKANA if re.match(_KATAKANA, word) else _KANJI
    start = random.choice(
        [found.start() for found in re.finditer(f"{word}(?<!{script}{word})(?!{script})", text)]
    )
    offset = max(text.rfind(mark, 0, start) for mark in "\n。") + 1
    sentence = re.split("(?<=[\n。])", text[offset : start + 200], maxsplit=1)[0]
    for draw in _targets(file, document, sentence):
        if draw.start == start - offset and draw.form.lemma == draw.form.surface == word:
            offset, paragraph = paragraph_at(text, start)
            return draw._replace(start=start, paragraph=paragraph, offset=offset)
    return None


def _targets(file: str, document: str, text: str) -> Iterator[Draw]:
    """The Japanese content words other than names, tokenized paragraph by paragraph."""
    paragraphs = text.split("\n")
    offsets = [0, *accumulate(len(paragraph) + 1 for paragraph in paragraphs)]
    tokens = tokenize(paragraphs)
    wanted = Trait.CONTENT.value | Trait.JAPANESE.value
    deciding = wanted | Trait.NAME.value
    is_target = [traits_of(form) & deciding == wanted for form in tokens.forms]
    ends = set(tokens.text_ends.tolist())
    paragraph = 0
    for position, (form, start) in enumerate(
        zip(tokens.form_ids.tolist(), tokens.starts.tolist(), strict=True)
    ):
        paragraph += position in ends
        if is_target[form]:
            yield Draw(
                file,
                document,
                offsets[paragraph] + start,
                tokens.forms[form],
                paragraphs[paragraph],
                offsets[paragraph],
            )


def _queues(data: Path, kind: str, half: str, words: list[str]) -> list[Iterator[Draw]]:
    """A set was labelled from the head of each of these."""
    if kind == "balanced":
        return [
            (draw for draw in draws if draw.file.startswith("corpora") or half_of(draw.document) == half)
            for draws in word_draws(data, words).values()
        ]
    dictionary = load_part(
        PackedDictionary, Path(spacy_newsense.__file__).parent / "data", "model.dictionary"
    )

    def draws_of(pattern: str) -> list[list[Draw]]:
        files = (
            path.relative_to(data).as_posix() for path in sorted(data.glob(f"evaluation/{pattern}.jsonl*"))
        )
        return [random_draws(data, file, half, dictionary) for file in files]

    if kind == "random":
        return list(map(iter, draws_of("unseen/*")))
    ordinary = [draw for name in ORDINARY for draws in draws_of(f"clean/{name}") for draw in draws]
    return [field_draws(draws, ordinary) for draws in draws_of(f"clean/{kind}")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("kind", choices=("random", "balanced", *FIELDS))
    parser.add_argument("half", choices=HALVES)
    parser.add_argument("count", type=int, help="how many to print of each source, or of each word")
    parser.add_argument(
        "words", nargs="*", help="for the balanced set: nouns all in katakana or all in kanji"
    )
    arguments = parser.parse_args()
    for queue in _queues(arguments.data, arguments.kind, arguments.half, arguments.words):
        for file, document, start, form, paragraph, offset in islice(queue, arguments.count):
            end = start + len(form.surface)
            marked = f"{paragraph[: start - offset]}【{form.surface}】{paragraph[end - offset :]}"
            print(file, document, start, end, form.surface, form.lemma, marked, sep="\t")


if __name__ == "__main__":
    main()
