"""What every HTML page is made of: one file that needs no server and can load nothing from elsewhere."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files
from typing import Any

from jinja2 import Environment, FunctionLoader

from ..messages import _, language, script_messages
from .checksum import with_checksum
from .escaping import one_line

_NAMED_PATHS = 3


def render_page(template: str, assets: Sequence[str], report: dict[str, Any], **values: Any) -> str:
    """`assets` are the page's own styles and scripts, which follow the shared ones and read `report`."""
    environment = Environment(loader=FunctionLoader(_asset), autoescape=True)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    style, script = (
        "\n".join(_asset(name) for name in (f"page{suffix}", *assets) if name.endswith(suffix))
        for suffix in (".css", ".js")
    )
    page = environment.get_template(template).render(
        _=_,
        language=language().value,
        report={**report, "messages": script_messages(script)},
        style=style,
        style_hash=_policy_hash(style),
        script=script,
        script_hash=_policy_hash(script),
        **values,
    )
    # Half a surrogate pair cannot be saved. Spelt out, it is what JSON has for it.
    return with_checksum(f"{page.encode(errors='backslashreplace').decode()}\n<!-- checksum ", " -->\n")


def named(paths: Sequence[str]) -> str:
    """The first few, since a wildcard may have given hundreds."""
    first, number = ", ".join(map(one_line, paths[:_NAMED_PATHS])), len(paths) - _NAMED_PATHS
    return _("{paths} and {number:,} more").format(paths=first, number=number) if number > 0 else first


def _asset(name: str) -> str:
    return (files(__package__) / "templates" / name).read_text(encoding="utf-8")


def _policy_hash(source: str) -> str:
    """What the Content Security Policy names, so that the browser runs this source and no other."""
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()
