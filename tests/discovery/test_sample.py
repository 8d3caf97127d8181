from functools import reduce
from unittest.mock import patch

import numpy as np
import pytest

from spacy_newsense.annotations.reading import read
from spacy_newsense.discovery.sample import ROWS_KEPT, Sample, samples_of
from spacy_newsense.store.folder import load_model
from spacy_newsense.text.tokenizer import tokenize

PEOPLE = "先生 学生 医者 子供 兄 姉 選手 監督 友人 記者 警官 画家".split()
PLACES = "公園 学校 海 庭 道 広場 川 山 駅 教室".split()
THINGS = "石 球 枕 花 帽子 雪 靴 皿".split()
VARIED = [f"{who}が{where}で{what}を投げた。" for who in PEOPLE for where in PLACES for what in THINGS]


def sample(texts, word="投げる", unusual=lambda text: False):
    model = load_model()

    def read_with_scores(model, contexts):
        reading = read(model, contexts)
        scores = np.array([0.99 if unusual(text) else 0.5 for text in texts])
        scores = scores[contexts.tokens.text_of(reading.units.head)]
        scores = reading.scores._replace(score=scores, log_odds=model.novelty.log_odds_at(scores))
        return reading._replace(scores=scores)

    with patch("spacy_newsense.discovery.sample.read", read_with_scores):
        samples = samples_of(model, model.contexts(tokenize(texts)), unlisted=False)
    (found,) = (each for each in samples.values() if word in each.spellings)
    return found


def test_a_repeated_sentence_is_one_row():
    repeated = sample(["例外を投げる。"] * 50 + ["石を投げた。"])
    assert repeated.uses == 51
    assert sorted(repeated.rows["repeats"]) == [1, 50]
    assert repeated.phrases().sum() == 2


def test_one_compound_is_one_row_whatever_stands_around_it():
    compounds = [f"{who}が親プロセスを止めた。" for who in PEOPLE]
    assert sorted(sample([*compounds, "親に会う。"], "親").rows["repeats"]) == [1, len(PEOPLE)]


def test_the_sample_is_bounded_and_still_tells_the_number_of_phrases():
    large = sample(VARIED)
    assert len(large.rows) == ROWS_KEPT
    assert large.occurrences().sum() == len(VARIED)
    assert large.phrases().sum() == pytest.approx(len(VARIED), rel=0.3)


def test_a_rare_sense_of_a_frequent_word_is_kept_whole():
    rare = [f"{who}が例外を投げた。" for who in PEOPLE]
    mixed = sample(VARIED + rare, unusual=lambda text: "例外" in text)
    assert mixed.unusual_uses == mixed.rows["unusual"].sum() == len(rare)


def test_merging_gives_the_same_sample_however_the_corpus_is_cut():
    texts = VARIED + VARIED[::3]

    def unusual(text):
        return "雪" in text

    whole = sample(texts, unusual=unusual)
    merged = reduce(Sample.merged, (sample(texts[start::7], unusual=unusual) for start in reversed(range(7))))
    assert (merged.uses, merged.unusual_uses) == (whole.uses, whole.unusual_uses)
    fields = ["unusual", "phrase", "variant", "repeats", "score"]
    assert merged.spellings == whole.spellings
    assert merged.rows[fields].tolist() == whole.rows[fields].tolist()


@pytest.mark.parametrize(
    ("text", "word", "doubtful"),
    [
        ("本を読む。", "本", False),
        ("掃除をした。", "する", True),
        ("届出を怠つた者", "怠い", True),
        ("所在を確知できない。", "知", True),
    ],
)
def test_likely_mistakes_of_the_tokenizer_are_marked(text, word, doubtful):
    assert sample([text], word).rows["doubtful"].tolist() == [doubtful]
