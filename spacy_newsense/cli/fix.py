"""`newsense fix`."""

import io
import sys
import unicodedata
from collections import Counter
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import InputError
from ..messages import _
from ..reports.escaping import printable
from .check import files_to_check, tell_unread
from .exits import ExitCode, Problems, tell
from .options import (
    AllowOption,
    BaselineOption,
    ConfigOption,
    ModelOption,
    TypoKindsOption,
    TypoThresholdOption,
)

if TYPE_CHECKING:
    from ..checking.fixing import FileToFix
    from ..reports.records import Finding

# With a Japanese input method on, the key `a` types あ.
_LETTERS = {"": "s", "s": "s", "a": "a", "あ": "a", "q": "q"}


class Outcome(Enum):
    FIXED = auto()
    ALLOWED = auto()
    LEFT = auto()
    QUIT = auto()


def fix(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="PATH", readable=False, help="Files or folders. The working folder by default."
        ),
    ] = None,
    allow: AllowOption = None,
    typo_kinds: TypoKindsOption = None,
    typo_threshold: TypoThresholdOption = None,
    baseline: BaselineOption = None,
    model: ModelOption = None,
    config: ConfigOption = None,
) -> None:
    """Go through the flags, and apply the suggestions that you choose.

    Answer each on a line: a suggestion's number, s to skip, a to allow, or q to quit. Each fix is saved at
    once, in a Word file as a tracked change. Exits with 0 if no flag is left, 1 if any is, and 2 on an error.
    """
    from ..checking.baseline import Baselines
    from ..checking.fixing import FileToFix
    from ..checking.jobs import batches_of, rarer_spellings, wants_spellings
    from ..checking.settings import SettingsFinder
    from ..readers import Coverage
    from ..readers.opening import STDIN

    if STDIN in (paths or ()):
        raise InputError(_("fix reads your answers from standard input, so give it files."))
    new_finder = partial(
        SettingsFinder,
        config,
        allow=allow,
        baseline=baseline,
        model_path=model,
        typo_kinds=typo_kinds or None,
        typo_threshold=typo_threshold,
    )
    finder, coverage, problems = new_finder(), Coverage(), Problems()
    files = files_to_check(paths, finder, coverage)
    baselines = Baselines(finder, map(str, files))
    counted = [file for file in files if wants_spellings(finder.of(file))]
    # A file that cannot be read is reported in its turn.
    spellings = rarer_spellings(batches_of(counted, finder, "-", lambda error: None), workers=None)
    outcomes: Counter[Outcome] = Counter()
    for path in files:
        file = FileToFix(path, finder, baselines, problems.report, coverage, files, spellings)
        for finding in file.flags():
            try:
                outcome = _ask_and_act(file, finding)
            except InputError as error:
                problems.report(error)
                outcomes[Outcome.LEFT] += 1
                # Answers that were written beforehand would now fall on the wrong flags.
                outcomes[Outcome.QUIT] += not (sys.stdin and sys.stdin.isatty())
                break
            outcomes[outcome] += 1
            if outcome is Outcome.ALLOWED:
                finder = new_finder()
            elif outcome is Outcome.QUIT:
                break
        if outcomes[Outcome.QUIT]:
            break
    tell_unread(coverage, problems, paths)
    if coverage.files_read:
        message = _("Fixed {fixed:,}, allowed {allowed:,}, left {left:,}.")
        fixed, allowed, left = (outcomes[each] for each in (Outcome.FIXED, Outcome.ALLOWED, Outcome.LEFT))
        stopped = [_("Stopped before the end.")] if outcomes[Outcome.QUIT] else []
        tell(" ".join([message.format(fixed=fixed, allowed=allowed, left=left), *stopped]))
    problems.exit_if_any()
    raise typer.Exit(ExitCode.FINDINGS if outcomes[Outcome.LEFT] + outcomes[Outcome.QUIT] else ExitCode.CLEAN)


def _ask_and_act(file: "FileToFix", finding: "Finding") -> Outcome:
    from ..checking.saved import CannotWrite
    from ..reports.terminal import sentence_block, style_for

    print(sentence_block(finding, file.sentence(finding), style_for(sys.stdout)))
    if refusal := file.refusal(finding):
        print(
            " ", printable(_("This cannot be written here: {cause}. Fix it by hand.").format(cause=refusal))
        )
    answer = _answer(finding)
    if answer == "q":
        return Outcome.QUIT
    if answer == "s":
        return Outcome.LEFT
    if answer == "a":
        message = _("Added {phrase} to `allow` in {file}.")
        tell(message.format(phrase=finding.phrase, file=file.allow(finding)))
        return Outcome.ALLOWED
    try:
        file.apply(finding, finding.suggestions[int(answer) - 1])
    except CannotWrite as error:
        tell(_("{file} was not changed: {cause}.").format(file=finding.passage.path, cause=error))
        return Outcome.LEFT
    return Outcome.FIXED


def _answer(finding: "Finding") -> str:
    """A suggestion's number, s, a or q. The end of the input is q."""
    numbers = [str(number) for number in range(1, len(finding.suggestions) + 1)]
    prompt = _("A number to apply, s to skip, a to allow {phrase}, q to quit: ")
    while True:
        print(printable(prompt.format(phrase=finding.phrase)), end="", flush=True)
        line = sys.stdin.buffer.readline() if sys.stdin else b""
        print(end="\n" if line and sys.stdin.isatty() else "\n\n")
        answer = unicodedata.normalize("NFKC", _decoded(line)).strip().lower() if line else "q"
        if answer in numbers or answer in _LETTERS:
            return _LETTERS.get(answer, answer)
        tell(_("Answer with one of: {answers}").format(answers=", ".join([*numbers, "s", "a", "q"])))


def _decoded(line: bytes) -> str:
    """In any encoding that a file may have: a pipe on Japanese Windows carries Shift_JIS."""
    from ..readers.opening import read_lines

    try:
        return "".join(read_lines(io.BytesIO(line)))
    except InputError:
        return "\ufffd"  # No answer, so the question is asked again.
