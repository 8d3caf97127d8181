import numpy as np
import pytest

from spacy_newsense.novelty import lof
from spacy_newsense.novelty.encoder import LENGTH, VIEWS
from spacy_newsense.novelty.learning import log_odds_given
from spacy_newsense.novelty.samples import Sample
from spacy_newsense.novelty.set_phrases import trust
from spacy_newsense.novelty.uses import neighbours_of
from spacy_newsense.store.folder import load_model
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.tokenizer import tokenize


def located(*marked):
    tokens = tokenize(text.replace("[", "") for text in marked)
    starts = (text.index("[") for text in marked)
    positions = [tokens.overlapping(number, start, start + 1)[0] for number, start in enumerate(starts)]
    return Contexts(tokens, load_model().lexicon), np.array(positions)


def test_context_words_stay_in_the_sentence_and_skip_light_words():
    contexts, positions = located("雨が降る。少年が石を遠くへ[投げることができる…犬が走る。猫もいる。")
    words = [contexts.tokens.form(position).surface for position in neighbours_of(contexts, positions)[0]]
    assert words == ["遠く", "石", "少年", "犬", "走る", "", "石"]


def test_closeness_by_hand():
    known = np.tile(np.array([[1, 0], [0, 1], [0.6, 0.8], [-1, 0]]) * LENGTH, (VIEWS, 1, 1))
    use = np.tile(np.array([[1.0, 0.0]]) * LENGTH, (VIEWS, 1, 1))
    cosines = lof.closeness(use, [known], [1])
    assert cosines[0, :, 0] == pytest.approx([1, (1 + 0.6 + 0) / 3, (1 + 0 + 0.6 - 1) / 4])


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("庭の[石を拾う。", 1),
        ("昨日[荷物が届いた。", 1),
        ("[窓掃除を手伝う。", 0.7),
        ("山田[商店で買う。", 0.4),
        ("仕事中に[油を売る。", 0.4),
    ],
)
def test_set_phrases_keep_less_of_their_evidence(marked, expected):
    assert trust(*located(marked), load_model().novelty.idioms).tolist() == [expected]


def test_log_odds_follows_the_known_uses_alone():
    sport = ["少年がボールを[投げる。", "投手が速球を[投げた。", "石を川へ[投げる。", "槍を遠くへ[投げる。"]
    code = [
        "関数が例外を[投げる。",
        "処理がエラーを[投げた。",
        "クエリをサーバーへ[投げる。",
        "メソッドが警告を[投げる。",
    ]
    contexts, positions = located(*sport, *code, "選手が球を[投げる。", "プログラムが例外を[投げる。")
    usages, tests = load_model().novelty, positions[8:]
    assert np.diff(log_odds_given(usages, contexts, positions[:4], tests)) > 0
    assert np.diff(log_odds_given(usages, contexts, positions[4:8], tests)) < 0


def test_samples_count_a_repeated_sentence_once_and_merge_in_any_split():
    texts = ["石を[投げる。", "石を[投げる。", "球を[投げる。", "犬が[走る。"]
    whole = Sample.of(*located(*texts))
    merged = Sample.merge(Sample.of(*located(text)) for text in texts)
    assert (len(whole.words), whole.frequencies.counts.sum()) == (3, 4)
    assert merged.uses.tolist() == whole.uses.tolist()
    assert merged.frequencies.entries.tolist() == whole.frequencies.entries.tolist()
