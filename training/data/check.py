"""Step `check-data`: stops early on data that is missing, empty or cut short.

Weasel exits with 0 after a failed download, so nothing else would.
"""

import json
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import typer
from rich.progress import track

from spacy_newsense.errors import InputError

from .corpus import read_documents
from .files import ADVICE, DAMAGE, find_file, read_text
from .jmdict import read_jmdict
from .tatoeba import ENGLISH, INDEX, JAPANESE, read_indexed, read_rows

_CORPORA = ("corpora/*/*.jsonl*", "evaluation/*/*.jsonl*")


def main(data: Path) -> None:
    problems = list(dict.fromkeys(find_problems(data)))
    for problem in problems:
        print(problem, file=sys.stderr)
    if problems:
        raise typer.Exit(1)
    print(f"The data in {data} is complete.")


def find_problems(data: Path) -> Iterator[str]:
    checks: list[Callable[[], object]] = [partial(read_jmdict, data), partial(_check_tatoeba, data)]
    corpora = (path for pattern in _CORPORA for path in sorted(data.glob(pattern)))
    checks += [partial(_check_corpus, path) for path in corpora]
    checks += [partial(_check_json_lines, path) for path in sorted(data.glob("evaluation/*.jsonl"))]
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


def _check_json_lines(path: Path) -> None:
    for number, line in enumerate(read_text(path).split("\n"), 1):
        try:
            json.loads(line.strip() or "{}")
        except ValueError as error:
            raise InputError(f"{path}, line {number}, is not JSON ({error}).") from None


if __name__ == "__main__":
    typer.run(main)
