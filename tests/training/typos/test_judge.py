import numpy as np
import pytest

from training.evaluation.known_errors import Flag

pytest.importorskip("torch")

from training.typos.cases import Case
from training.typos.judge import Settings, fit_judge
from training.typos.tune import fold_of


def test_the_judge_learns_where_an_error_is_and_which_correction_mends_it():
    random = np.random.default_rng(0)

    def case(is_error):
        features = random.normal(size=(2, 4)).astype(np.float32)
        features[:, -1] = 0
        features[1, 0] += 8 * is_error
        return Case([Flag(0, 0, 1)] * 2, features, "", is_error, [False, True] if is_error else ())

    cases, settings = [case(number % 2 == 0) for number in range(400)], Settings(members=2, batch=32)
    judge, rarer = (fit_judge(cases, prior, settings, 0) for prior in (0, -2))
    plain, mending = judge(case(True).features)[:, 0]
    assert plain < -2 < 2 < mending
    assert np.allclose(rarer(cases[0].features), judge(cases[0].features) - 2, atol=1e-4)


def test_an_author_is_left_out_whole():
    names = ["blog_spiegel", "novel", "reviews"]
    assert fold_of("spiegel-im-spiegel/github-pages-env", names) == fold_of("blog_spiegel", names) == names[0]
    assert fold_of("vuejs/jp.vuejs.org", names) == fold_of("vuejs-translations/docs-ja", names)
