import json
import shutil
import signal
from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from spacy_newsense.dictionary.entries import Entry, Sense, Spelling
from spacy_newsense.errors import InputError
from spacy_newsense.store.folder import BUNDLED, load_model
from spacy_newsense.store.parts import save_part
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.network_inputs import VECTOR_SCALE, topics_of
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.typos.operations import Operation
from training.assemble import rounds_in
from training.data.corpus import Shard, shards_in
from training.data.credits import SAMPLE
from training.network import evaluate
from training.network.batches import batches_of
from training.network.errors import ErrorMaker
from training.network.rare_words import RareWords
from training.network.rounds import RoundMaker, TrainingText
from training.network.stored import Progress, StoredNetwork
from training.network.validation import Validation

TEXTS = [
    "関係者以外はサーバーの設定を変更することができません。",
    "意外なことに、インストールはすぐに終わりました。",
    "メールの返事が返ってきたので、家に帰って読んだ。",
] * 20


@pytest.fixture(scope="module")
def lexicon():
    return load_model().lexicon


@pytest.fixture
def build(tmp_path, lexicon):
    save_part(lexicon, tmp_path / "build" / "lexicon", "lexicon")
    Shard(tmp_path / "build/tokens/general/own/000").save([("1", TEXTS)], {"C": tokenize(TEXTS)})
    return tmp_path / "build"


def test_each_artificial_error_is_mended_by_its_edit():
    tokens = tokenize(TEXTS[:3])
    maker = ErrorMaker(Counter(dict.fromkeys(tokens.forms[1:], 900)))
    maker.random.seed(0)
    forms = [tokens.form(each) for each in range(1, tokens.text_ends[0])]
    operations = set()
    for _ in range(400):
        text, mistakes = maker.corrupt(forms, 2)
        assert (text == TEXTS[0]) == (not mistakes)
        for start, end, replacement, operation in reversed(mistakes):
            text = text[:start] + replacement + text[end:]
            operations.add(operation)
        assert text == TEXTS[0]
    assert operations == set(Operation)


def test_rare_words_are_planted_where_they_fit_and_get_no_errors():
    def entry(text, pos, *misc, priorities=()):
        return Entry(1, (), (Spelling(text, priorities),), (Sense(("",), (pos,), misc),))

    entries = [
        entry("ぬらぬら", "adv", "on-mim"),
        entry("圧電素子", "n"),
        entry("自動車", "n", priorities=("ichi1",)),
    ]
    names = "鵜飼 [うかい] /(p,s) Ukai/\n紗江 [さえ] /(f) Sae/\n雪国 [ゆきぐに] /(wk) Snow Country/\n"
    rare, random = RareWords.of(entries, names), Random(0)
    tokens = tokenize(["田中さんと娘が、机をゆっくり運ぶ。"])
    forms = [tokens.form(each) for each in range(1, tokens.text_ends[0])]
    text = "\n".join("".join(form.surface for form in rare.planted(forms, random)) for _ in range(5000))
    for wanted in ("鵜飼さんと", "とさえちゃんが", "、圧電素子を", "雪国」を", "をぬらぬら運ぶ"):
        assert wanted in text
    assert "自動車" not in text
    assert all(RareWords({}).planted(forms, random) == forms for _ in range(500))
    maker = ErrorMaker(Counter(dict.fromkeys(forms, 900)))
    assert maker.corrupt([form._replace(tag="") for form in forms], 50)[1] == []


def write_rows(path, *rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")


def error(wrong, start, end, kind, source="someone/manual"):
    return {"wrong": wrong, "start": start, "end": end, "kind": kind, "source": source}


def test_validation_weighs_the_sources_evenly_and_counts_flags_that_touch_an_error(tmp_path):
    write_rows(tmp_path / "evaluation/genres/a.jsonl", {"id": 1, "text": "雨が降る。"})
    write_rows(tmp_path / "evaluation/genres/b.jsonl", {"id": 1, "text": "\n".join(["雪が降る。"] * 10)})
    errors = error("本読む。", 1, 1, "dropped"), error("本がを読む。", 1, 2, "extra")
    write_rows(tmp_path / "evaluation/real_typos.jsonl", *errors)
    validation = Validation.read(tmp_path, "tuning")
    # A flag in the short source adds 0.1 to the rate, and one in the long source 0.01.
    clean, wrong = np.zeros(len(validation.clean)), np.zeros(len(validation.wrong))
    clean[[1, 6, 7]] = 3, 5, 4
    wrong[[2, 7]] = 3.5, 9  # 読む, which is beside the gap, and を, which is only beside the extra が.
    assert validation.is_found(clean, wrong, rate=0.025).tolist() == [True, False]
    assert validation.is_found(clean, wrong, rate=0.015).tolist() == [False, False]
    assert Validation.read(tmp_path, "reported") is None


def test_a_stored_network_is_evaluated_on_the_reported_repositories(tmp_path, build):
    write_rows(tmp_path / "evaluation/genres/diary_family.jsonl", {"id": 1, "text": TEXTS[0]})
    reported = error("設定をを変更することができます。", 2, 4, "extra", "zembutsu/docs.docker.jp")
    write_rows(tmp_path / "evaluation/real_typos.jsonl", reported, error(TEXTS[0], 0, 1, "conversion"))
    evaluate.main(tmp_path, build, BUNDLED)
    assert json.loads((build / "evaluation/network.json").read_text(encoding="utf-8")) == {
        "all": 1,
        "extra": 1,
    }
    with pytest.raises(InputError, match="holds no network"):
        evaluate.main(tmp_path, build)


def maker_for(build, lexicon, stored=None):
    text = TrainingText.of(shards_in(build))
    known = (
        (stored.network.vocabulary, stored.edits.alphabet) if stored else (text.vocabulary(), text.alphabet())
    )
    return RoundMaker(text, RareWords({}), lexicon, *known, seed=0)


def outputs_of(layers, maker):
    import torch

    tokens, lexicon = tokenize(TEXTS[:3]), maker.lexicon
    text = maker.labelled(tokens, TEXTS[:3], [[]] * 3)
    topical = text.vector_rows[tokens.form_ids] * text.topical
    vectors = lexicon.vectors.matrix[text.vector_rows] * np.float32(VECTOR_SCALE)
    inputs = (vectors, tokens.form_ids, topics_of(lexicon.vectors, topical, text.paragraphs), text.paragraphs)
    with torch.no_grad():
        return layers.cpu().body(layers.embedding[text.rows].sum(1), *map(torch.from_numpy, inputs))


def assert_same_outputs(layers, network, maker):
    outputs, contexts = outputs_of(layers, maker), Contexts(tokenize(TEXTS[:3]), maker.lexicon, network)
    for name in ("expected", "state", "error"):
        exact = getattr(outputs, name).numpy()
        assert np.abs(getattr(contexts.expectations, name) - exact).mean() < 0.1 * exact.std(), name


def test_the_exported_network_computes_what_was_trained(build, lexicon):
    torch = pytest.importorskip("torch")
    from training.network.export import edit_head_of, layers_of, network_of
    from training.network.layers import Layers, Shape
    from training.network.learner import Learner

    maker, shape = maker_for(build, lexicon), Shape(96, 96, tower_blocks=4, top_blocks=2)
    torch.manual_seed(0)
    layers = Layers(shape, len(maker.vocabulary), len(maker.alphabet), lexicon.vectors.table.shape[1])
    learner = Learner(layers, lexicon.vectors)
    losses = [learner.step(batches_of(maker(number), lexicon.vectors, 2048), 2) for number in range(8)]
    assert (losses[-1] < losses[0]).all()
    network = network_of(layers, maker.vocabulary, maker.text.counts, lexicon)
    assert_same_outputs(layers, network, maker)
    assert layers_of(network, edit_head_of(layers, maker.alphabet)).shape == shape


def test_the_bundled_network_turns_back_into_layers_which_can_grow(build, lexicon):
    pytest.importorskip("torch")
    from training.network.export import edit_head_of, layers_of, network_of

    stored = StoredNetwork.load(BUNDLED)
    maker, layers = maker_for(build, lexicon, stored), layers_of(stored.network, stored.edits)
    assert_same_outputs(layers, stored.network, maker)
    larger = layers.grown(
        layers.shape._replace(hidden=layers.shape.hidden + 32, tower_blocks=5, top_blocks=4)
    )
    assert np.array_equal(edit_head_of(larger, maker.alphabet).first, stored.edits.first)
    assert np.allclose(outputs_of(larger, maker).state, outputs_of(layers, maker).state, atol=1e-3)
    assert_same_outputs(layers, network_of(larger, maker.vocabulary, maker.text.counts, lexicon), maker)
    for shape in (larger.shape._replace(width=256), layers.shape):
        with pytest.raises(InputError, match="can only gain"):
            larger.grown(shape)


def test_a_stopped_run_ends_with_the_weights_of_a_whole_one(build, tmp_path, monkeypatch):
    pytest.importorskip("torch")
    from training.network import learner, train

    def step_and_stop(*given):
        steps.append(1)
        if len(steps) == 2:
            signal.raise_signal(signal.SIGTERM)
        return step(*given)

    def in_small_steps(self, *given):
        begin(self, *given)
        self.batch_size, self.batches_a_step = 256, 1

    again, steps = shutil.copytree(build, tmp_path / "again"), []
    begin, step = learner.Learner.__init__, learner.Learner.step
    monkeypatch.setattr(learner.Learner, "__init__", in_small_steps)
    train.main(SAMPLE, build, rounds=2, hidden=32)
    monkeypatch.setattr(learner.Learner, "step", step_and_stop)
    with pytest.raises(SystemExit, match="Stopped"):
        train.main(SAMPLE, again, rounds=2, hidden=32)
    assert StoredNetwork.load(again / "network.snapshot").progress.tokens_into_round == 512
    train.main(SAMPLE, again, rounds=2, hidden=32)
    whole, resumed = (StoredNetwork.load(each / "network") for each in (build, again))
    assert whole.progress.tokens == resumed.progress.tokens == 256 * len(steps)
    assert np.array_equal(whole.network.graph, resumed.network.graph)
    assert np.array_equal(whole.network.embedding, resumed.network.embedding)

    train.main(SAMPLE, build, start=str(again / "network.snapshot"), rounds=3, hidden=48)
    further = StoredNetwork.load(build / "network").progress
    assert (further.rounds, further.tokens > whole.progress.tokens) == (3, True)
    assert rounds_in(build) == {"rounds": 3, "network_start_rounds": 0}


def test_the_card_has_the_rounds_that_were_really_run(build, tmp_path, monkeypatch):
    pytest.importorskip("torch")
    from training.network import train

    StoredNetwork.load(BUNDLED)._replace(progress=Progress(rounds=40)).save(tmp_path / "start")
    monkeypatch.setattr(train, "_MOST_PASSES", 1)
    train.main(SAMPLE, build, str(tmp_path / "start"), rounds=200, tower_blocks=5, top_blocks=4)
    assert rounds_in(build) == {"rounds": 41, "network_start_rounds": 40}


def test_a_start_with_other_vectors_or_more_rounds_is_refused(build, tmp_path, lexicon):
    pytest.importorskip("torch")
    from training.network import train

    start = tmp_path / "start"
    StoredNetwork.load(BUNDLED)._replace(progress=Progress(rounds=40)).save(start)
    with pytest.raises(InputError, match="has had 40 rounds"):
        train.main(SAMPLE, build, str(start), rounds=10)
    flipped = replace(lexicon.vectors, table=-lexicon.vectors.table)
    save_part(replace(lexicon, vectors=flipped), build / "lexicon", "lexicon")
    for each in (start, BUNDLED):
        with pytest.raises(InputError, match="other word vectors"):
            train.main(SAMPLE, build, str(each))
