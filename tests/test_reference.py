"""docs/reference.md has each public name, parameter, default and field of the code, and no other."""

import ast
import dataclasses
import inspect
import re
from enum import Enum
from pathlib import Path

import pytest
import spacy
from spacy.tokens.underscore import Underscore

import spacy_newsense
from spacy_newsense import NewSense, discovery, lookup, papers

PAGE = (Path(__file__).parents[1] / "docs" / "reference.md").read_text("utf-8")
SECTIONS = dict(re.findall(r"^#+ `?(.*?)`?\n((?:(?!#).*\n)*)", PAGE, re.MULTILINE))
SIGNATURE_BLOCK = re.compile(r"```py\n(.*?)```", re.DOTALL)
PUBLIC = {
    name: getattr(module, name) for module in (spacy_newsense, discovery, papers) for name in module.__all__
}
FUNCTIONS = {name: each for name, each in PUBLIC.items() if inspect.isfunction(each)}
METHODS = {name: each for name, each in vars(NewSense).items() if inspect.isfunction(each) and name[0] != "_"}
RESULTS = {name: each for name, each in PUBLIC.items() if dataclasses.is_dataclass(each)}


def defined(section):
    """The names at the start of the section's table rows and list items."""
    starts = re.findall(r"^[|-] ((?:`[^`]+`(?:, )?)+)(?::| \|)", SECTIONS[section], re.MULTILINE)
    return set(re.findall(r"`([^`]+)`", "".join(starts)))


def signatures():
    found = re.findall(r"^(\w+)(\(.*?\))$", "".join(SIGNATURE_BLOCK.findall(PAGE)), re.MULTILINE | re.DOTALL)
    return {name: normalised(parameters) for name, parameters in found}


def normalised(parameters):
    return ast.unparse(ast.parse(f"def f{parameters}: pass").body[0].args)


def parameters_of(function):
    """Without types, and with `...` for a default that is a function."""

    def shown(default):
        if isinstance(default, Enum):
            return default.value
        return ... if inspect.isfunction(default) else default

    return [
        each.replace(annotation=each.empty, default=shown(each.default))
        for each in inspect.signature(function).parameters.values()
        if each.name not in ("self", "_")
    ]


def test_signatures():
    assert signatures() == {
        name: normalised(str(inspect.Signature(parameters_of(function))).replace("Ellipsis", "..."))
        for name, function in (FUNCTIONS | METHODS).items()
    }


def test_each_parameter_of_a_function_is_explained():
    parameters = {each.name for function in FUNCTIONS.values() for each in parameters_of(function)}
    assert parameters - set(re.findall(r"`(\w+)`", SIGNATURE_BLOCK.sub("", PAGE))) == set()
    assert defined("discover` and `train") <= parameters


def test_each_class_has_its_place():
    headed = set(re.findall(r"^#+ `([A-Z]\w+)`$", PAGE, re.MULTILINE))
    assert headed | defined("Errors") | defined("The paper's detector") == PUBLIC.keys() - FUNCTIONS.keys()


@pytest.mark.parametrize("name", RESULTS)
def test_fields(name):
    result = RESULTS[name]
    properties = {key for key, value in vars(result).items() if isinstance(value, property)}
    assert defined(name) == inspect.get_annotations(result).keys() | properties


def test_methods_of_discovery():
    assert defined("Method") == set(discovery.Method.__members__)


def test_settings_and_their_defaults():
    rows = re.findall(r"^\| `(\w+)` \| `(.*?)` \|", SECTIONS["Settings"], re.MULTILINE)
    defaults = spacy.blank("ja").get_factory_meta("newsense").default_config
    assert {name: ast.literal_eval(default) for name, default in rows} == defaults


def test_attributes(nlp, monkeypatch):
    # GiNZA registers extensions too, so start from none.
    on_tokens, on_spans = {}, {}
    groups = nlp("本を読む。").spans
    monkeypatch.setattr(Underscore, "token_extensions", on_tokens)
    monkeypatch.setattr(Underscore, "span_extensions", on_spans)
    spacy_newsense.register_extensions()
    of_senses = {name for name in on_tokens if name.startswith("sense")}
    assert of_senses <= on_spans.keys()
    assert defined("Attributes") == {
        *(f"token._.{name}" for name in on_tokens),
        *(f"span._.{name}" for name in on_spans.keys() - of_senses),
        *(f'doc.spans["{name}"]' for name in groups),
    }


def test_keys_of_explain(nlp):
    assert defined("NewSense") == nlp.get_pipe("newsense").explain(nlp("本を読む。")[2]).keys()


def test_keys_of_lookup():
    entry = lookup("時間")[0]
    assert defined("lookup") == entry.keys() | entry["senses"][0].keys()
