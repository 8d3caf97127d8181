"""Model-labelled senses of real uses, stored by their place and never with their text."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from ...data.corpus import read_documents
from ...data.sources import role_of
from .label import Label, SenseNames

TAGS = Path(__file__).parent / "model_tags.tsv"


def model_tags(data: Path, names: SenseNames, path: Path = TAGS) -> Iterator[Label]:
    """Those of the sources that the data has."""
    rows: dict[str, dict[str, list[tuple[int, int, str]]]] = defaultdict(lambda: defaultdict(list))
    for line in path.read_text(encoding="utf-8").splitlines()[1:]:
        source, document, paragraph, start, _word, senses = line.split("\t")
        rows[source][document].append((int(paragraph), int(start), senses))
    for file in sorted([*data.glob("corpora/*/*.jsonl*"), *data.glob("evaluation/*/*.jsonl*")]):
        source = file.name.partition(".")[0]
        if source not in rows or role_of(source) == "reported" or file.parent.name == "clean":
            continue
        for document, paragraphs in read_documents(file):
            for number, offset, labelled in rows[source].get(document, ()):
                if number < len(paragraphs) and (keys := names.keys_of(labelled.split())):
                    yield Label(paragraphs[number], offset, offset + 1, keys)
