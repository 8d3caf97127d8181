"""The discovery report: one HTML file that needs no server and can load nothing from elsewhere."""

from base64 import b64encode
from dataclasses import asdict
from hashlib import sha256
from importlib.resources import files
from typing import Any

from jinja2 import Environment

from ..discovery.findings import Discovery
from ..messages import _, language, script_messages
from ..readers.passage import with_part
from .checksum import with_checksum
from .discovery_text import summary_of

_SCRIPTS = ("page.js", "labels.js", "sheet.js", "plot.js", "group.js", "discovery.js")


def html_report(discovery: Discovery) -> str:
    environment = Environment(autoescape=True)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    style, script = _asset("discovery.css"), "\n".join(map(_asset, _SCRIPTS))
    page = environment.from_string(_asset("discovery.html")).render(
        _=_,
        language=language().value,
        summary=summary_of(discovery),
        is_comparison=discovery.is_comparison,
        report={
            "corpus": discovery.corpus_key,
            "isComparison": discovery.is_comparison,
            "messages": script_messages(script),
            "findings": [asdict(finding, dict_factory=_fields) for finding in discovery.findings],
            "newWords": [asdict(finding, dict_factory=_fields) for finding in discovery.new_words],
        },
        style=style,
        style_hash=_policy_hash(style),
        script=script,
        script_hash=_policy_hash(script),
    )
    return with_checksum(f"{page}\n<!-- checksum ", " -->\n")


def _fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """To the page, an example's part belongs to the name of its file."""
    fields = dict(pairs)
    if part := fields.pop("part", None):
        fields["path"] = with_part(fields["path"], part)
    return fields


def _asset(name: str) -> str:
    return (files(__package__) / "templates" / name).read_text(encoding="utf-8")


def _policy_hash(source: str) -> str:
    """What the Content Security Policy names, so that the browser runs this source and no other."""
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()
