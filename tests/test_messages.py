"""Every message can be shown in Japanese. `python -m tools.catalogue` mends the catalogue's list."""

import ast
import re
from collections import Counter
from string import Formatter

import polib
import pytest

from spacy_newsense.messages import CATALOGUE, Language, _, speaking
from tools.catalogue import PACKAGE, messages, translation_of

# What these are given reaches a user.
SPEAKERS = {"InputError", "ModelError", "CannotWrite", "BadParameter", "tell", "print", "warn", "on_progress"}
MARKS = {"_", "N_", "ngettext"}


@pytest.fixture(scope="module")
def entries():
    return polib.pofile(str(CATALOGUE), encoding="utf-8")


def test_no_translation_is_missing_stale_or_given_twice(entries):
    wanted = Counter(messages().items())
    translated = Counter((each.msgid, each.msgid_plural) for each in entries if each.translated())
    assert list(wanted - translated) == [], "missing"
    assert list(translated - wanted) == [], "stale, or given twice"


def test_translations_are_japanese_and_have_the_same_fields(entries):
    def fields(text):
        return {name for _text, name, _format, _conversion in Formatter().parse(text) if name}

    pairs = [(each.msgid_plural or each.msgid, translation_of(each)) for each in entries]
    assert [english for english, japanese in pairs if fields(english) != fields(japanese)] == []
    assert [
        english for english, japanese in pairs if re.search("[a-z]+ [a-z]+", english) and japanese.isascii()
    ] == []


def unmarked(node, is_spoken=False):
    """English that goes to a user without passing through the catalogue."""
    if isinstance(node, ast.Call):
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
        if name in MARKS:
            yield from (each.lineno for each in node.args[:1] if isinstance(each, ast.JoinedStr))
            return
        is_spoken = is_spoken or name in SPEAKERS
    if is_spoken and isinstance(node, ast.Constant) and re.search("[a-z]{2} [a-z]{2}", str(node.value)):
        yield node.lineno
    for child in ast.iter_child_nodes(node):
        yield from unmarked(child, is_spoken)


def test_no_message_goes_round_the_catalogue():
    assert list(unmarked(ast.parse('InputError(f"{path}: no such file")\ntell(_(f"{path} is gone"))'))) == [
        1,
        2,
    ]
    files = sorted(PACKAGE.rglob("*.py"))
    assert [f"{file.name}:{line}" for file in files for line in unmarked(ast.parse(file.read_bytes()))] == []


def test_a_language_is_spoken_only_for_a_while():
    with speaking(Language.JAPANESE):
        assert _("out of memory") == "メモリが足りません"
    assert _("out of memory") == "out of memory"
