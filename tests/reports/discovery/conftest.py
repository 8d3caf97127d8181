import csv
import io
from dataclasses import replace
from types import SimpleNamespace

import pytest

from spacy_newsense.discovery import Discovery, Example, Finding, Group, Method, Sense, Side
from spacy_newsense.reports.discovery_html import html_report

MARKUP = '</script><img src=x onerror="document.title=1"><!--{{ 1 + 1 }}[bold]'


def example(left, word, right, line=1, path="manual.md"):
    return Example(left, word, right, path, line, len(left) + 1, 0.99, 1, (line / 10, len(left) / 10))


def group(examples, context_words=(), used_like=(), senses=(), against=None):
    words = (list(context_words), list(used_like), list(senses))
    return Group(len(examples), 0.8, 2, examples, False, *words, against)


def finding(word, score, uses, *groups, ordinary=(), spellings=(), known=True):
    unusual, points = sum(each.size for each in groups), [(0, 0), (-0.2, 0.1)] * known
    return Finding(word, list(spellings), score, uses, unusual, known, list(groups), list(ordinary), points)


@pytest.fixture(scope="package")
def found():
    """A discovery, and a comparison."""
    thrown = [
        example(
            "関数が" * line + ("エラーを" if line > 6 else "例外を"), word, "。" + "あ" * (line % 3), line
        )
        for line, word in enumerate(["投げる", "投げ", "なげる", "投げ"] * 2, 1)
    ]
    awkward = [
        example("=1+1の", "親", "+子", 1),
        example("'引用'と\"引用\"、,", "親", "@子", 2),
        example("-1の", "親", MARKUP, 3),
    ]
    long = [
        example(
            "長い前置きがあって、" * 8,
            "出来",
            "ます。" + "長い続きがある" * 8,
            1,
            f"{top}/{'folder/' * 9}index.md",
        )
        for top in ("ja", "old")
    ]
    long[1] = replace(long[1], word="でき")
    throwing = group(thrown, ["例外", "関数"], ["返す", "送る"], [Sense("投げる(なげる)#1", "to throw", 0.9)])
    ball = example("ボールを", "投げ", "た。", 20)
    findings = [
        finding("投げる", 2.5, 10, throwing, ordinary=[ball]),
        finding("親", 1.5, 30, group(awkward, [MARKUP], [MARKUP])),
        finding("出来る", 1.0, 15, group(long), spellings=["できる"]),
        finding("関数", 0.1, 20),
    ]
    new = finding("デタッチ", 3, 5, group([example("端末を", "デタッチ", "する。")]), known=False)
    discovery = Discovery(findings, [new], 120, 7, 5000, Method.DEFAULT, "manual")
    compared = replace(throwing, against=Side(1, 0.025, 1, [replace(ball, path="news.txt")]))
    both = replace(finding("投げる", 2.5, 10, compared), against_uses=40, known_points=[])
    comparison = replace(discovery, findings=[both], new_words=[], against_characters=9000)
    comparison = replace(comparison, paths=("2025",), against_paths=("2015", "<b>", "c", "d", "e"))
    return SimpleNamespace(discovery=discovery, comparison=comparison, markup=MARKUP, long=long)


@pytest.fixture(scope="package")
def rows_of():
    return lambda sheet: list(csv.DictReader(io.StringIO(sheet.removeprefix("\ufeff"), newline="")))


@pytest.fixture
def show(open_page):
    return lambda discovery: open_page(html_report(discovery))


@pytest.fixture
def page(show, found):
    return show(found.discovery)
