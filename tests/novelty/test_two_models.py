import numpy as np
import pytest
from sklearn.neighbors import LocalOutlierFactor

from spacy_newsense.novelty import lof
from spacy_newsense.novelty.encoder import DIMENSIONS, PARTNER_VIEW, VIEWS, in_whole_numbers
from spacy_newsense.novelty.generative import EVIDENCE
from spacy_newsense.novelty.uses import describe_uses
from spacy_newsense.store.folder import load_model
from spacy_newsense.text.neighbours import neighbours_of
from training.evaluation.default_method import WordScorer
from training.novelty.known_uses import known_uses_beside
from training.novelty.samples import Sample


def scattered(count, spread, seed):
    noise = np.random.default_rng(seed).normal(0, spread, (VIEWS, count, DIMENSIONS))
    return in_whole_numbers(100 * (1 + noise)).astype(np.float32)


def outlier_factors(uses, kept):
    products = lof.products_with(uses, [kept], [uses.shape[1]])
    numbers, distances = lof.neighbourhoods(products, np.full(uses.shape[1], kept.shape[1]))
    return lof.outlier_factor(distances, lof.densities(kept)[:, numbers])


def test_the_outlier_factor_is_scikit_learns():
    kept, uses = scattered(40, 0.6, seed=0), np.hstack([scattered(3, 0.6, seed=1), scattered(3, 1.2, seed=2)])
    theirs = LocalOutlierFactor(n_neighbors=lof.K, novelty=True).fit(np.hstack(list(kept[:PARTNER_VIEW])))
    expected = -theirs.score_samples(np.hstack(list(uses[:PARTNER_VIEW])))
    assert outlier_factors(uses, kept) == pytest.approx(expected, rel=0.03)


def test_a_word_with_scattered_uses_is_not_always_odd():
    use = scattered(1, 0.9, seed=1)
    assert outlier_factors(use, scattered(40, 0.9, seed=0)) < 1.15
    assert outlier_factors(use, scattered(40, 0.3, seed=0)) > 1.5


def test_the_mixture_finds_a_minor_sense_likelier_than_one_pooled_sense_does(located):
    things = "予算 家賃 会議 給料 試験 報告 契約 売上 旅行 工事 授業 点検".split()
    months = [f"{first}と{second}は来年の[月の末に決める。" for first in things for second in things]
    moons = [f"{place}の夜空に丸い[月が輝く。" for place in "山 海 村 森 町 島".split()]
    contexts, positions = located(*months, *moons, "湖の夜空に丸い[月が輝く。")
    model, sample = load_model(), Sample.of(contexts, positions[:-1])
    views, use = (
        model.novelty.reference.comparer(model.lexicon).views,
        describe_uses(contexts, positions[-1:]),
    )
    is_moon = (sample.uses[:, 0] == use[0, 0]).astype(int)

    def likelihood(senses):
        known = known_uses_beside(model.novelty.known, model.lexicon, views, sample, senses)
        return known.generative.evidence(model.lexicon, np.array([0]), use)[0, EVIDENCE.index("mixture")]

    assert is_moon.sum() == len(moons)
    assert likelihood(is_moon) > likelihood(0 * is_moon) + 0.5


def test_the_bundled_mixture_has_several_senses_of_many_words():
    assert (np.diff(load_model().novelty.known.generative.starts) > 1).sum() > 500


def test_the_misfit_follows_the_known_uses_alone(located):
    sport = ["少年がボールを[投げる。", "投手が速球を[投げた。", "石を川へ[投げる。", "槍を遠くへ[投げる。"]
    code = [
        "関数が例外を[投げる。",
        "処理がエラーを[投げた。",
        "クエリをサーバーへ[投げる。",
        "メソッドが警告を[投げる。",
    ]
    scorer = WordScorer(
        load_model(), *located(*sport, *code, "選手が球を[投げる。", "プログラムが例外を[投げる。")
    )
    tests = np.array([8, 9])
    assert np.diff(scorer.given(np.arange(4), ["one"] * 4, tests)[1]) > 0
    assert np.diff(scorer.given(np.arange(4, 8), ["one"] * 4, tests)[1]) < 0


def test_a_minor_sense_of_a_counter_fits_its_known_uses(nlp, word):
    explained = nlp.get_pipe("newsense").explain(word(nlp, "雲が切れて、丸い[月]が湖に映った。"))
    assert explained["lof"] + explained["generative"] < 0


def test_the_style_of_punctuation_is_no_part_of_a_use(located):
    first, second = describe_uses(*located("常識だと[思うが、違う。", "常識だと[思うが，違う．"))
    assert first.tolist() == second.tolist()


def test_context_words_stay_in_the_sentence_and_skip_light_words(located):
    contexts, positions = located("雨が降る。少年が石を遠くへ[投げることができる…犬が走る。猫もいる。")
    words = [contexts.tokens.form(position).surface for position in neighbours_of(contexts, positions)[0]]
    assert words == ["遠く", "石", "少年", "犬", "走る", "", "石"]


def test_samples_count_a_repeated_sentence_once_and_merge_in_any_split(located):
    texts = ["石を[投げる。", "石を[投げる。", "球を[投げる。", "犬が[走る。"]
    whole = Sample.of(*located(*texts))
    merged = Sample.merge(Sample.of(*located(text)) for text in texts)
    assert (len(whole.words), whole.frequencies.counts.sum()) == (3, 4)
    assert merged.uses.tolist() == whole.uses.tolist()
    assert merged.frequencies.entries.tolist() == whole.frequencies.entries.tolist()
