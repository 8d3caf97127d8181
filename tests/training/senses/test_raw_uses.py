import shutil

from training.data import tokenize
from training.data.corpus import shards_in
from training.data.tatoeba import read_sentences
from training.entries.index import split_of
from training.senses import raw_uses


def test_tatoeba_stands_in_for_absent_corpora_without_its_reported_sentences(data, build, tmp_path):
    shutil.rmtree(data / "corpora")
    own = shutil.copytree(build, tmp_path / "build")
    tokenize.main(data, own)
    raw_uses.main(own)
    assert len(raw_uses.load_raw(own).sample) > 100
    sentences = list(read_sentences(data).values())
    kept = [each for each in sentences if split_of(each) != "reported"]
    tokens = raw_uses.tokens_of(*shards_in(own))
    assert "".join(tokens.form(each).surface for each in range(len(tokens))) == "".join(kept)
    assert len(kept) < len(sentences)
