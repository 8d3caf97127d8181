"""One JSON object a line."""

import json
from typing import Any

from ..readers.passage import Place
from .escaping import COMMAND_HASH, UNSAFE
from .records import Finding, SenseRecord


def json_line(value: Any) -> str:
    """JSON with readable Japanese, in which whatever could act on a terminal or split a line is escaped."""
    text = json.dumps(value, ensure_ascii=False, allow_nan=False)
    for unsafe in (UNSAFE, COMMAND_HASH):
        text = unsafe.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
    return text


def finding_line(finding: Finding) -> str:
    values = {"suggestions": finding.suggestions, "score": finding.score, "kind": finding.kind}
    note = {} if finding.is_typo else {"note": finding.rule.id}
    variants = {"variants": finding.variants._asdict()} if finding.variants else {}
    return json_line({**_place(finding.place), **values, **note, **variants})


def sense_line(record: SenseRecord) -> str:
    explanation = {} if record.explanation is None else {"explanation": record.explanation}
    return json_line({**_place(record.place), **record.values(), **explanation})


def _place(place: Place) -> dict[str, Any]:
    part = {"part": place.part.label} if place.part else {}
    return {"path": place.path, **part, "line": place.line, "column": place.column, "text": place.text}
