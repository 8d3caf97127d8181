"""The finder that the recipe builds from the sample."""

from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_newsense.entries import EntryFinder, Kind
from spacy_newsense.store.folder import load_model
from spacy_newsense.store.parts import load_part, save_part
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.tokenizer import tokenize
from training.data.credits import SAMPLE
from training.dictionary import pack
from training.dictionary.built import load_entries
from training.entries import train


class Unit(NamedTuple):
    text: str
    names: list[str]
    kind: Kind
    is_part: bool
    confidence: float


@pytest.fixture(scope="module")
def find(tmp_path_factory):
    build, lexicon = tmp_path_factory.mktemp("build"), load_model().lexicon
    save_part(lexicon, build / "lexicon", "lexicon")
    pack.main(SAMPLE, build)
    train.main(SAMPLE, build)
    finder, entries = load_part(EntryFinder, build / "entries", "entries"), load_entries(build)

    def find(*texts, mode="C", which="units"):
        tokens = tokenize(texts, mode)
        units = getattr(finder.find(Contexts(tokens, lexicon)), which)
        candidates = units.candidates
        assert np.bincount(candidates.unit, np.exp(candidates.log_prior)) == pytest.approx(1)
        assert (units.first <= units.head).all()
        assert (units.head <= units.last).all()
        assert (units.last[:-1] + ~units.is_part[1:] <= units.first[1:]).all()
        return [
            Unit(
                texts[text][units.start[unit] : units.end[unit]],
                [entries[each].name for each in candidates.entry[candidates.unit == unit]],
                units.kind[unit],
                units.is_part[unit],
                units.confidence[unit],
            )
            for unit, text in enumerate(tokens.text_of(units.first))
        ]

    return find


@pytest.mark.parametrize("mode", ["A", "C"])
@pytest.mark.parametrize(
    ("marked", "name", "kind"),
    [
        ("山[について]読んだ。", "について", Kind.GRAMMAR),
        ("工場[にとって]高い。", "にとって", Kind.GRAMMAR),
        ("猫を手に[とっ]て見る。", "取る(とる)", Kind.WORD),
        ("安い[かもしれません]。", "かもしれない", Kind.GRAMMAR),
        ("[自動運転]を使う。", "自動運転(じどううんてん)", Kind.COMPOUND),
        ("[運転手]が来た。", "運転手(うんてんしゅ)", Kind.WORD),
        ("山を[思い出せ]ない。", "思い出す(おもいだす)", Kind.WORD),
        ("字が[読める]。", "読む(よむ)", Kind.WORD),
        ("[ネコ]がいる。", "猫(ねこ)", Kind.WORD),
        ("[東京]へ行く。", "東京(とうきょう)", Kind.WORD),
        ("猫に[腹が立ち]ました。", "腹が立つ(はらがたつ)", Kind.EXPRESSION),
        ("猫に[腹がたっ]た。", "腹が立つ(はらがたつ)", Kind.EXPRESSION),
        ("猫には[腹も立つ]。", "腹が立つ(はらがたつ)", Kind.EXPRESSION),
        ("猫に[腹がすぐ立つ]。", "腹が立つ(はらがたつ)", Kind.EXPRESSION),
    ],
)
def test_a_unit_has_its_entry_in_either_split_mode(find, mode, marked, name, kind):
    text = marked[marked.index("[") + 1 : marked.index("]")]
    units = find(marked.replace("[", "").replace("]", ""), mode=mode)
    assert (text, [name], kind) in [unit[:3] for unit in units]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("器械を使う。", "機械(きかい)"),
        ("腹が経つ。", "腹が立つ(はらがたつ)"),
        ("その腹。が立つ", "腹が立つ(はらがたつ)"),
        ("自動 運転", "自動運転(じどううんてん)"),
        ("森さんが来た。", "森(もり)"),
    ],
)
def test_homophones_names_and_words_that_stand_apart_are_not_the_entry(find, text, name):
    assert name not in [each for unit in find(text) for each in unit.names]


def test_every_homograph_is_a_candidate(find):
    market, bus = find("市場とバス")
    assert (sorted(market.names), bus.names) == (["市場(いちば)", "市場(しじょう)"], ["バス", "バス"])


def test_a_phrase_has_its_words_inside(find):
    inner = find("自動運転について、腹が立つ。", which="inner")
    assert [unit.text for unit in inner] == ["自動", "運転", "腹", "立つ"]


def test_a_long_token_that_the_dictionary_lacks_gives_its_parts(find):
    assert [(unit.text, unit.is_part) for unit in find("映画館")] == [("映画", True)]


PIECES = st.sampled_from(
    [*"腹 が も 立つ 立た ない 手 に とって ついて 自動 運転 。 すぐ ㍿ ❤️ 1".split(), "\n\n", " "]
)


@given(st.lists(st.lists(PIECES, max_size=8).map("".join), max_size=5))
def test_units_do_not_depend_on_the_batch(find, texts):
    assert find(*texts) == [unit for text in texts for unit in find(text)]
