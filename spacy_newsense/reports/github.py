"""For GitHub Actions: workflow commands, which show findings beside a pull request's lines, and a summary."""

from collections import Counter
from collections.abc import Iterator

from ..messages import _
from ..readers.passage import with_part
from .escaping import one_line
from .paths import from_root
from .records import Finding

_MESSAGE_ESCAPES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY_ESCAPES = _MESSAGE_ESCAPES | str.maketrans({":": "%3A", ",": "%2C"})
_MOST_SHOWN = 10  # GitHub's limit for one step, for warnings and for notices.
_LONGEST_LIST = 200_000  # In characters. GitHub drops a summary of more than 1 MiB.


def commands(findings: list[Finding], summary: str) -> Iterator[str]:
    if max(Counter(each.is_typo for each in findings).values(), default=0) > _MOST_SHOWN:
        # First, or it could be among the hidden itself.
        hint = _("GitHub marks only the first ten. See the job's summary, or the log.")
        yield f"::notice title=newsense::{f'{summary} {hint}'.translate(_MESSAGE_ESCAPES)}"
    yield from map(command, findings)


def command(finding: Finding) -> str:
    place = finding.place
    properties: dict[str, object] = {
        "title": f"newsense ({finding.rule.id})",
        "file": from_root(place.path).as_posix(),
    }
    if not place.part:  # A page's lines are not the file's.
        properties |= {"line": place.line, "col": place.column}
    # GitHub takes no columns for a span of several lines, so such a word is marked by its start.
    if place.end_line == place.line and not place.part:
        properties |= {"endLine": place.end_line, "endColumn": place.end_column}
    listed = ",".join(f"{key}={str(value).translate(_PROPERTY_ESCAPES)}" for key, value in properties.items())
    # The log shows only the message, so it repeats the place.
    message = _located(finding).translate(_MESSAGE_ESCAPES)
    return one_line(f"::{'warning' if finding.is_typo else 'notice'} {listed}::{message}")


def job_summary(findings: list[Finding], summary: str) -> str:
    """Markdown. The list is indented as code, so that nothing in it is markup."""
    listed = "".join(f"    {one_line(_located(each))}\n" for each in findings)
    if len(listed) > _LONGEST_LIST:
        listed = listed[: listed.rfind("\n", 0, _LONGEST_LIST) + 1] + "\n" + _("The log has the rest.") + "\n"
    return f"\n### newsense\n\n{summary}\n\n{listed}"


def _located(finding: Finding) -> str:
    place = finding.place
    name = with_part(from_root(place.path).as_posix(), place.part)
    return f"{name}:{place.line}:{place.column}: {finding.message}"
