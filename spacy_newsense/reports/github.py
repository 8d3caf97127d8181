"""GitHub Actions' workflow commands, which show findings beside the lines of a pull request."""

from .escaping import printable
from .records import Finding

_MESSAGE_ESCAPES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY_ESCAPES = _MESSAGE_ESCAPES | str.maketrans({":": "%3A", ",": "%2C"})


def command(finding: Finding) -> str:
    place = finding.place
    properties = {
        "title": f"newsense ({finding.rule.id})",
        "file": place.path,
        "line": place.line,
        "col": place.column,
    }
    # GitHub takes no columns for a span of several lines, so such a word is marked by its start.
    if place.end_line == place.line:
        properties |= {"endLine": place.end_line, "endColumn": place.end_column}
    listed = ",".join(f"{key}={str(value).translate(_PROPERTY_ESCAPES)}" for key, value in properties.items())
    # The log shows only the message, so it repeats the place.
    message = f"{place.path}:{place.line}:{place.column}: {finding.message}".translate(_MESSAGE_ESCAPES)
    return printable(f"::{'warning' if finding.is_typo else 'notice'} {listed}::{message}")
