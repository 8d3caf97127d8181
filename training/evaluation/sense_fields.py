"""What `train --corpus` does for a field's senses: as built, and if the model had not read the field."""

import gc
import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import typer
from spacy_newsense.senses.fields import FieldGains, in_field
from threadpoolctl import threadpool_limits

from spacy_newsense.adaptation.training import train
from spacy_newsense.model import Model
from spacy_newsense.store.folder import save_model

from ..data.corpus import read_texts
from ..senses.material import Material
from ..senses.weigh import locate, right_answers
from .results import table, write_results
from .sense_cases import SenseCase, reported_sets
from .sense_thesaurus import model_for
from .senses import answer

FIELDS = {"software": "software/manuals", "law": "law/statutes"}
# The last two are full of computing's jargon.
IN_THE_FIELDS = ("manuals", "statutes", "white_papers", "essays")
FIELD_CHARACTERS = 2_000_000


@threadpool_limits.wrap(1)
def main(data: Path, build: Path, model: Path | None = None, seed: int = 0) -> None:
    sets = reported_sets(data, ["random", *FIELDS])
    figures = {}
    if fields := [name for name in FIELDS if name in sets]:
        gc.disable()
        unread = model_for(Material.of(data, build, without=IN_THE_FIELDS), data, sets, seed)
        gc.enable()
        for name in fields:
            source = next(data.glob(f"corpora/{FIELDS[name]}.jsonl*"))
            adapted = trained_on(source, model or build / "model", seed)
            for base, each in (("as built", adapted), ("field unread", replace(adapted, senses=unread))):
                figures[f"{name}, {base}"] = errors(each, sets[name], sets["random"])
    header = ["Field and base", *next(iter(figures.values()), ())]
    rows = ([name, *each.values()] for name, each in figures.items())
    write_results(build, "sense_fields", figures, [table("Errors around `train --corpus`", header, rows)])


def trained_on(source: Path, base: Path, seed: int) -> Model:
    with TemporaryDirectory() as temporary:
        corpus = Path(temporary) / "corpus.jsonl"
        lines = (json.dumps({"text": text}) for text in field_sample(source))
        corpus.write_text("\n".join(lines), encoding="utf-8")
        return train(Path(temporary) / "model", corpus=corpus, model_path=base, workers=1, seed=seed)


def field_sample(source: Path) -> Iterator[str]:
    """Documents from all over a corpus, about FIELD_CHARACTERS in all."""
    texts = [text for _, text in read_texts(source)]
    return islice(texts, 0, None, max(round(sum(map(len, texts)) / FIELD_CHARACTERS), 1))


def errors(adapted: Model, own: list[SenseCase], random: list[SenseCase]) -> dict[str, int]:
    """On the field's own set, and on random uses of other text."""
    plain = replace(adapted, additions=replace(adapted.additions, corpus=None))
    before, after = (_wrong(model, own + random) for model in (plain, adapted))
    assert adapted.corpus is not None
    gains = FieldGains(thesaurus=0)
    without = in_field(adapted.senses, adapted.lexicon, adapted.background, adapted.corpus, gains)
    right_without = right_answers(without, own, *locate(own, adapted.lexicon, adapted.network))
    return {
        "uses": len(own),
        "before": sum(before[: len(own)]),
        "after": sum(after[: len(own)]),
        "after, without the thesaurus": int((~right_without).sum()),
        "random uses, before": sum(before[len(own) :]),
        "random uses, after": sum(after[len(own) :]),
    }


def _wrong(model: Model, cases: list[SenseCase]) -> list[bool]:
    with TemporaryDirectory() as temporary:
        save_model(model, Path(temporary) / "model")
        return (~answer(cases, Path(temporary) / "model").right).tolist()


if __name__ == "__main__":
    typer.run(main)
