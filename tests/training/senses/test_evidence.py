import re

import numpy as np
import pytest

from spacy_newsense.senses.features import neighbours
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.text.tokens import Form
from training.data.corpus import Shard
from training.data.jmdict import Sense
from training.evaluation.sense_cases import SENSE_SETS
from training.senses.candidates import candidates, standing
from training.senses.dictionary import SenseId
from training.senses.labels.cue_rules import FOLDER, SenseCues, cue_hints, cued_priors, read_cues
from training.senses.labels.model_tags import TAGS, ModelTags
from training.senses.labels.planting import plant_cues
from training.senses.labels.translations import Translations
from training.senses.pool import Pool
from training.senses.shared import FIT, STANDING

NOUN, VERB = "名詞-普通名詞-一般", "動詞-一般"


@pytest.mark.parametrize(
    ("form", "gloss"),
    [
        (Form("上げ", "上げる", "上げる", VERB, "アゲ"), "to lift"),
        (Form("揚げ", "上げる", "揚げる", VERB, "アゲ"), "to fry"),
        (Form("額", "額", "額", NOUN, "ガク"), "picture frame"),
        (Form("額", "額", "額", NOUN, "ヒタイ"), "forehead"),
        (Form("バス", "バス", "バス", NOUN, "バス"), "bus"),
        (Form("ぜんぜん", "全然", "ぜんぜん", "副詞", "ゼンゼン"), "not at all"),
        (Form("ネコ", "猫", "ネコ", NOUN, "ネコ"), "cat"),
    ],
)
def test_spelling_reading_priority_and_notes_choose_the_sense(dictionary, form, gloss):
    word = candidates([form], dictionary)
    standings = np.array([standing(dictionary.entries[entry], number) for entry, number in word.senses])
    best = np.argmax(np.where(word.possible[0], word.fits[0] @ FIT + standings @ STANDING, -np.inf))
    assert dictionary.sense(word.senses[best]).glosses == (gloss,)


def test_a_spelling_never_gets_the_entry_of_a_homophone(dictionary):
    """Even where Sudachi gives it that homophone's normalised form."""
    forms = [Form("がく", "額", "がく", NOUN, "ガク"), Form("猫", "額", "猫", NOUN, "ネコ")]
    word = candidates(forms, dictionary)
    entries = [{word.senses[each].entry for each in row.nonzero()[0]} for row in word.possible]
    assert entries == [{2}, {8}]


def test_a_verb_never_gets_a_noun_entry(dictionary):
    assert candidates([Form("バス", "バス", "バス", VERB, "バス")], dictionary).senses == []


@pytest.mark.parametrize(
    ("cue", "shown", "not_shown"),
    [
        ("相談", "友人の相談に乗る。", "相談した。馬に乗る。"),
        ("電車", "列車に乗る。", "相談に乗る。"),
        ("調子に_", "すぐ調子に乗る。", "調子が悪いので乗る。"),
        ("0回_", "三十回乗る。", "今回乗る。"),
        ("_~ない", "乗ることはない。", "乗るが、席がない。"),
        ("。_", "乗る。", "すぐ乗る。"),
        ("N_", "バス乗る。", "バスに乗る。"),
    ],
)
def test_a_cue_speaks_only_where_it_is_shown(lexicon, cue, shown, not_shown):
    contexts = Contexts(tokenize([not_shown, shown, not_shown]), lexicon)
    positions = np.array([each for each in contexts.targets if contexts.tokens.form(each).norm == "乗る"])
    senses = [SenseId(6, 1), SenseId(6, 2)]
    hints = cue_hints([SenseCues(senses[1], 0, [cue])], senses, contexts, neighbours(contexts, positions))
    assert (hints > 3).tolist() == [[False, False], [False, True], [False, False]]


def test_shares_replace_the_order_of_senses_and_a_named_form_overrides_them(dictionary):
    forms = [Form("額", "額", "額", NOUN, "ガク"), Form("額", "額", "額", NOUN, "ヒタイ")]
    word = candidates(forms, dictionary)
    senses, fit = word.senses, word.fits @ FIT
    rows = [SenseCues(SenseId(2, 2), 90, []), SenseCues(SenseId(3, 1), 1, ["=ヒタイ"])]
    best = cued_priors(rows, senses, forms, fit).argmax(axis=1)
    assert [senses[each] for each in best] == [SenseId(2, 2), SenseId(3, 1)]


def test_cues_follow_their_gloss_when_a_release_renumbers_it(dictionary, tmp_path):
    rows = "額\t額(がく)#7\tsum of money\t90\t支払う N_\n額\t額(がく)#1\ta gloss that is gone\t10\n"
    (tmp_path / "nouns.tsv").write_text(rows, encoding="utf-8")
    assert read_cues(dictionary, tmp_path) == {"額": [SenseCues(SenseId(2, 2), 90, ["支払う", "N_"])]}


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.tsv")), ids=lambda path: path.name)
def test_the_cue_files_are_well_formed(path):
    rows = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]
    assert len({(word, label) for word, label, *_ in rows}) == len(rows)
    for _, label, gloss, share, *cues in rows:
        assert re.fullmatch(r"[^#]+#\d+", label) and gloss and 0 <= int(share) <= 100
        for cue in " ".join(cues).split():
            assert re.compile(cue) if "_" in cue else re.fullmatch(r"=?\w+", cue)


def test_a_translation_points_at_the_gloss_it_holds():
    translations = Translations(["She took a bus.", "He caught colds.", "It is cold.", *["Yes."] * 50])
    senses = [Sense(("to take (a vehicle)",)), Sense(("to catch a cold",))]
    assert (translations.hints(np.arange(3), senses) > 1).tolist() == [
        [True, False],
        [False, True],
        [False, False],
    ]


def test_cues_are_planted_beside_the_word(lexicon):
    pool = Pool.of([tokenize(["毎朝、駅から電車に乗る。"])])
    tokens, centres = pool.windows(np.repeat(pool.uses["乗る"], 9))
    rows = [
        SenseCues(SenseId(6, 1), 90, ["に_", "=のる"]),
        SenseCues(SenseId(6, 2), 0, ["相談", "(調子|話)に_"]),
    ]
    planted, used, senses = plant_cues(rows, Contexts(tokens, lexicon), centres)
    texts = [
        "".join(planted.form(centre + step).surface for step in range(-3, 1)) for centre in centres[used]
    ]
    assert texts == [f"から{cue}に乗る" for cue in ("相談", "調子", "話") for _ in range(2)]
    assert set(senses) == {SenseId(6, 2)}


def test_model_tags_are_found_by_offset_and_only_on_their_word(dictionary, tmp_path):
    shard = Shard(tmp_path / "general/news/000")
    texts = ["猫がいる。", "バスが来た。", "その額を払う。"]
    shard.save([("a", texts[:1]), ("b", texts[1:])], {"C": tokenize(texts)})
    rows = ["header", "news b 1 2 額 額(がく)#2", "news b 0 0 猫 猫(ねこ)#2", "blogs a 0 0 猫 猫(ねこ)#2"]
    (tmp_path / "tags.tsv").write_text("\n".join(rows).replace(" ", "\t"), encoding="utf-8")
    ((position, senses),) = ModelTags(dictionary, tmp_path / "tags.tsv").locate(shard, shard.tokens()).items()
    assert (shard.tokens().form(position).surface, senses) == ("額", [SenseId(2, 2)])


def test_no_model_tag_is_on_a_use_that_is_reported():
    """The sets count offsets in a document and the tags in a paragraph, so this bars the whole document."""
    reported = {
        (row[1], tokenize([row[4]]).form(1).norm)
        for path in SENSE_SETS.glob("balanced*.tsv")
        for row in (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()[2:])
    }
    rows = (line.split("\t") for line in TAGS.read_text(encoding="utf-8").splitlines())
    assert reported and reported.isdisjoint((row[1], row[4]) for row in rows)
