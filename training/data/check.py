"""Step `check_data`: stops early on data that is missing, empty or cut short.

Weasel exits with 0 after a failed download, so nothing else would.
"""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import typer
from rich.progress import track

from spacy_newsense.errors import InputError

from .corpus import read_documents
from .files import ADVICE, DAMAGE, find_file
from .jmdict import read_jmdict
from .tatoeba import ENGLISH, INDEX, JAPANESE, read_indexed, read_rows


def main(data: Path, record: Path | None = None) -> None:
    """`record` is written if all is well. Weasel skips only a step that has an output."""
    problems = list(dict.fromkeys(find_problems(data)))
    for problem in problems:
        print(problem, file=sys.stderr)
    if problems:
        raise typer.Exit(1)
    verdict = f"The data in {data} is complete."
    print(verdict)
    if record:
        record.parent.mkdir(parents=True, exist_ok=True)
        record.write_text(verdict, encoding="utf-8")


def find_problems(data: Path) -> Iterator[str]:
    checks: list[Callable[[], object]] = [partial(read_jmdict, data), partial(_check_tatoeba, data)]
    checks += [partial(_check_corpus, path) for path in sorted(data.glob("corpora/*/*.jsonl*"))]
    for check in track(checks, "Checking the data"):
        try:
            check()
        except InputError as error:
            yield str(error)


def _check_tatoeba(data: Path) -> None:
    """A plain file that is cut at the end of a line shows only in how little of the index it matches."""
    translated = [bool(sentence.translation) for sentence in read_indexed(data)]
    indexed = len({number for number, _, _ in read_rows(data, INDEX)})
    for count, pattern in ((len(translated), JAPANESE), (sum(translated), ENGLISH)):
        if count < indexed / 2:
            raise InputError(
                f"{find_file(data, pattern)} matches only {count:,} of {indexed:,} indexed sentences, "
                f"so it is probably cut short. {ADVICE}"
            )


def _check_corpus(path: Path) -> None:
    try:
        paragraphs = sum(len(texts) for _, texts in read_documents(path))
    except DAMAGE as error:
        raise InputError(f"{path} is damaged or cut short ({error}).") from None
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f'{path} has a line that is not JSON with "id" and "text" ({error}).') from None
    if not paragraphs:
        raise InputError(f"{path} is empty.")


if __name__ == "__main__":
    typer.run(main)
