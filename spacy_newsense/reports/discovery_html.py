"""The discovery report: one HTML file that needs no server and can load nothing from elsewhere."""

from base64 import b64encode
from dataclasses import asdict
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment

from ..discovery.findings import Discovery
from .discovery_text import summary_of


def html_report(discovery: Discovery) -> str:
    environment = Environment(autoescape=True)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    style, script = _asset("discovery.css"), _asset("discovery.js")
    return environment.from_string(_asset("discovery.html")).render(
        summary=summary_of(discovery),
        findings=[asdict(finding) for finding in discovery.findings],
        style=style,
        style_hash=_policy_hash(style),
        script=script,
        script_hash=_policy_hash(script),
    )


def _asset(name: str) -> str:
    return (files(__package__) / "templates" / name).read_text(encoding="utf-8")


def _policy_hash(source: str) -> str:
    """What the Content Security Policy names, so that the browser runs this source and no other."""
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()
