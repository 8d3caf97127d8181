import pytest

from spacy_newsense.senses.keys import sense_key
from spacy_newsense.store.folder import load_model
from training.evaluation import added_senses
from training.evaluation.added_senses import Part, Use
from training.evaluation.detectors import Parameters
from training.senses.labels.label import Label

PEOPLE = "子供 犬 馬 牛 弟 祖父 羊 旅人 少年 鹿".split()


@pytest.fixture(scope="module")
def senses():
    """The keys of an older and an added sense of 沼."""
    entry = load_model().dictionary.named("沼(ぬま)")
    added = next(number for number, sense in enumerate(entry.senses, 1) if sense.is_added)
    return sense_key(entry.number, 1), sense_key(entry.number, added)


def label(text, *keys):
    return Label(text, text.index("沼"), text.index("沼") + 1, keys)


def uses_of(senses):
    old, added = senses
    written = [label(f"{who}が森の沼で水を飲んだ。", old) for who in PEOPLE] + [
        label("推しの沼に落ちた。", added)
    ]
    real = [label(f"{who}が山奥の沼の岸を歩く。", old) for who in PEOPLE]
    real += [label("このアニメは沼すぎてグッズを買いまくる。", added), label("沼は深い。", old, added)]
    return added_senses.labelled_uses(load_model().dictionary, written, real, [label("沼に霧が出た。", old)])


def test_an_added_sense_is_never_known_and_no_use_is_both_known_and_tested(senses):
    uses = uses_of(senses)
    known = [use.label for use in uses if use.part is Part.KNOWN]
    tested = [use for use in uses if use.part is not Part.KNOWN]
    assert {each.senses for each in known} == {senses[:1]}
    assert len(PEOPLE) < len(known) < 2 * len(PEOPLE)
    assert not set(known) & {use.label for use in tested}
    assert [use.label.text[:5] for use in tested if use.is_added] == ["このアニメ"]
    assert len(uses) == 2 * len(PEOPLE) + 2, "a use that fits both senses tells nothing"


def test_the_added_sense_is_found_and_fillers_count_in_no_figure(senses):
    uses = uses_of(senses)
    filler = Use(uses[0].entry, label("課金の沼にハマって配信を見る。", 0), Part.FILLER)
    figures = added_senses.evaluate([*uses, filler], load_model(), Parameters(5, 3, 1.1, 0))
    assert figures["All"]["uses"] == sum(use.part is not Part.KNOWN for use in uses)
    assert figures["All"]["ap"][added_senses.OURS]["value"] == 1
    assert "Tatoeba" not in figures
