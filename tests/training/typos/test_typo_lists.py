from collections import Counter

import pytest

from spacy_newsense.dictionary.entries import Entry, Sense, Spelling
from spacy_newsense.store.folder import load_model
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.typos.corrections import surface_of
from spacy_newsense.typos.ngrams import KeyFilter, surface_keys
from training.typos.lists import spellings_of
from training.typos.misspellings import misspellings_of, right_stems

WORDS = (
    "責任転嫁 せきにんてんか, 嫁 か, 稼 か, 責 せき, 任 にん, 転 てん, 的を射る まとをいる, "
    "射る いる, 居る いる, 異口同音 いくどうおん, 異句同音 いくどうおん, 口 く, 句 く, 区 く"
)


def entry(*texts, reading, tag="iK"):
    """The spellings after the first are irregular."""
    spellings = [Spelling(text, ("ichi1",) * (n == 0), (tag,) * (n > 0)) for n, text in enumerate(texts)]
    return Entry(1, tuple(spellings), (Spelling(reading),), (Sense(("gloss",), ("n",)),))


@pytest.fixture(scope="module")
def mended():
    entries = [entry(text, reading=reading) for text, reading in map(str.split, WORDS.split(", "))]
    entries += [
        entry("記念", "紀念", reading="きねん"),
        entry("完璧", "完壁", reading="かんぺき", tag="sK"),
        entry("受付", "受け付", reading="うけつけ", tag="sK"),
        entry("十分", "充分", reading="じゅうぶん"),
    ]
    uses = Counter({"記念": 90, "完璧": 90, "受付": 90, "十分": 90, "充分": 40})
    seen, model = KeyFilter.of(surface_keys(right_stems(entries))), load_model()
    misspellings = misspellings_of(entries, uses, seen)

    def find(text):
        contexts = model.contexts(tokenize([text]))
        spans = (
            (surface_of(contexts.tokens, each.first, each.last), each.text)
            for each in misspellings.corrections(contexts, seen)
        )
        return {text.replace(*span) for span in spans}

    return find


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("責任転稼だ", "責任転嫁だ"),
        ("的を居た話", "的を射た話"),
        ("紀念の品", "記念の品"),
        ("完壁だ", "完璧だ"),
    ],
)
def test_a_broken_phrase_or_an_irregular_spelling_is_mended(mended, wrong, right):
    assert mended(wrong) == {right}


@pytest.mark.parametrize("text", ["責任転嫁だ", "責任転送だ", "異句同音に", "受け付は右だ", "充分だ", ""])
def test_a_listed_spelling_another_sound_and_a_spelling_in_use_are_not(mended, text):
    assert mended(text) == set()


@pytest.mark.parametrize(
    ("text", "meant", "kind"),
    [("監視", "関心", "substituted"), ("鳴る", "なる", "conversion"), ("メッソド", "メソッド", "swapped")],
)
def test_words_that_sound_alike_are_proposed(text, meant, kind):
    spellings = spellings_of(Counter(dict.fromkeys(tokenize(["関心とメソッドと新聞"]).forms[1:], 50)), [])
    tokens = tokenize([text])
    found = spellings.corrections_at(tokens, 1, KeyFilter.of(surface_keys([])), 1)
    assert (meant, kind) in [(each.text, each.kind(tokens)) for each in found]
    assert "新聞" not in [each.text for each in found]
    assert "新聞" not in [each.text for each in found]
