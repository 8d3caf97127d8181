from collections import Counter
from random import Random

import numpy as np
import pytest

from spacy_newsense.arrays import keys_of
from spacy_newsense.errors import InputError
from spacy_newsense.store.parts import load_part, save_part
from spacy_newsense.text.context import Contexts, Trait
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.thesaurus import fusion
from spacy_newsense.thesaurus.background import Background
from spacy_newsense.thesaurus.fusion import Topics

PETS, FOODS, CODE = ["犬", "猫", "兎"], ["米", "麺", "餅"], ["関数", "変数", "引数"]


def bags_about(*themes):
    random = Random(0)
    return [Counter(random.choices(theme, k=30)) for theme in themes for _ in range(15)]


def grouped(found):
    return {frozenset(np.array(found.words)[found.classes == each].tolist()) for each in found.classes}


@pytest.fixture(scope="module")
def background():
    vectors = np.repeat(np.eye(2), 3, axis=0)
    counts = dict(zip([*PETS, *FOODS, "稀"], [40, 20, 10, 15, 5, 5, 5], strict=True))
    return Background.of(PETS + FOODS, vectors, counts, 0.5)


def test_bags_hold_normalised_content_words():
    contexts = Contexts(tokenize(["猫が魚を食べた。", "猫がいる。"]), None)
    assert fusion.bags_of(contexts) == [Counter({"猫": 2, "魚": 1, "食べる": 1})]
    assert fusion.bags_of(contexts, Trait.NOUN) == [Counter({"猫": 2, "魚": 1})]


def test_alpha_worked_by_hand():
    domain = fusion.representative_words({"a": 5, "b": 2, "c": 1, "d": 1, "e": 1}, 0.8)
    general = fusion.representative_words({"x": 4, "a": 3, "b": 2, "c": 1}, 0.7)
    assert (domain, general) == ({"a", "b", "c"}, {"x", "a"})
    assert fusion.alpha_of(domain, general) == pytest.approx(1 / 3)


def test_joined_vectors_are_weighted_and_zero_where_a_corpus_lacks_the_word():
    domain = Topics(["both", "s"], np.array([[1, 0], [0.5, 0.5]]))
    general = Topics(["g", "both"], np.array([[1.0, 0], [0, 1]]))
    joined = fusion.join(domain, general, alpha=0.25)
    assert dict(zip(joined.words, joined.vectors.tolist(), strict=True)) == {
        "g": [0, 0, 0.25, 0],
        "both": [0.75, 0, 0, 0.25],
        "s": [0.375, 0.375, 0, 0],
    }


def test_topics_separate_themes_and_repeat_exactly():
    bags = [*bags_about(PETS, FOODS), Counter(["稀"])]
    topics = fusion.learn_topics(bags, 2, seed=0)
    assert topics.vectors.sum(axis=1) == pytest.approx(1)
    assert grouped(fusion.cluster(topics, 2, seed=0)) == {frozenset(PETS), frozenset(FOODS)}
    assert np.array_equal(fusion.learn_topics(iter(bags), 2, seed=0).vectors, topics.vectors)


def test_quick_classes_find_the_groups_from_a_sample_of_the_words():
    vectors = np.eye(3).repeat(40, axis=0) + np.random.default_rng(0).normal(0, 0.03, (120, 3))
    words = [str(n) for n in range(120)]
    found = fusion.cluster(Topics(words, vectors), 3, seed=0, quick=True)
    assert grouped(found) == {frozenset(words[start : start + 40]) for start in (0, 40, 80)}


def test_a_lump_gets_no_class():
    vectors = np.vstack([np.eye(30), np.full((200, 30), 1 / 30)])
    found = fusion.cluster(Topics([str(n) for n in range(230)], vectors), 31, seed=0)
    assert sorted(map(int, found.words)) == list(range(30))


def test_fusing_a_stream_adds_the_domains_own_words(background, tmp_path):
    save_part(background, tmp_path, "background")
    counts = Counter()

    def stream():
        for bag in [*bags_about(CODE), Counter({"犬": 150})]:
            counts.update(bag)
            yield bag

    stored = load_part(Background, tmp_path, "background")
    fused, alpha = fusion.fuse_with_background(stream(), counts, stored, seed=0)
    assert alpha == 1 / 4  # S is represented by 犬 and the three terms; G by 犬, 猫 and 米.
    assert {frozenset(CODE), frozenset(FOODS)} <= grouped(fused)


def test_a_tiny_corpus_keeps_the_general_classes(background):
    bags = [Counter(["犬", "関数"])]
    fused, alpha = fusion.fuse_with_background(bags, bags[0], background, seed=0)
    assert alpha == 0.5
    assert grouped(fused) == {frozenset(PETS), frozenset(FOODS)}
    assert fused.classes_of(keys_of(["関数"])) == 0


def test_a_corpus_without_content_words_is_refused(background):
    with pytest.raises(InputError, match="no content words"):
        fusion.fuse_with_background([], {}, background, seed=0)
