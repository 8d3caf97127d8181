"""SARIF 2.1.0, which code scanning services and editors read."""

import os
from typing import Any
from urllib.parse import quote

from ..messages import _
from .escaping import one_line
from .json_lines import json_line
from .paths import from_root
from .records import Finding
from .rules import NEW_SENSE, TYPO_RULES, Rule

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"


def log(findings: list[Finding], errors: list[str], warnings: list[str]) -> str:
    from importlib.metadata import version

    advice = _("If the text is right, add it to the `allow` setting, or accept it with --update-baseline.")
    rules = [
        {
            "id": rule.id,
            "shortDescription": {"text": _(rule.title)},
            "fullDescription": {"text": _(rule.description)},
            "help": {"text": f"{_(rule.description)} {advice}"},
            "defaultConfiguration": {"level": _level(rule)},
        }
        for rule in [*TYPO_RULES.values(), NEW_SENSE]
    ]
    notifications = [
        {"level": level, "message": {"text": one_line(text)}}
        for level, texts in [("error", errors), ("warning", warnings)]
        for text in texts
    ]
    run = {
        "tool": {"driver": {"name": "newsense", "version": version("spacy-newsense"), "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "invocations": [{"executionSuccessful": not errors, "toolExecutionNotifications": notifications}],
        "results": [_result(finding) for finding in findings],
    }
    return json_line({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _result(finding: Finding) -> dict[str, Any]:
    place = finding.place
    region = {
        "startLine": place.line,
        "startColumn": place.column,
        "endLine": place.end_line,
        "endColumn": place.end_column,
    }
    # A page's lines are not the file's, which a region would have to count.
    region = dict.fromkeys(region, 1) if place.part else region
    logical = {"logicalLocations": [{"name": place.part.label}]} if place.part else {}
    message = (
        f"{place.part}:{place.line}:{place.column}: {finding.message}" if place.part else finding.message
    )
    return {
        "ruleId": finding.rule.id,
        "level": _level(finding.rule),
        "message": {"text": message},
        "locations": [
            {"physicalLocation": {"artifactLocation": {"uri": _uri(place.path)}, "region": region}, **logical}
        ],
        "properties": {"suggestions": finding.suggestions, "score": finding.score, "kind": finding.kind},
    }


def _level(rule: Rule) -> str:
    return "note" if rule is NEW_SENSE else "warning"


def _uri(name: str) -> str:
    path = from_root(name)
    return path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
