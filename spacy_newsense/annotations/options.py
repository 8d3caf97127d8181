"""What to annotate. The component and the command line take their defaults from here."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real

from ..errors import InputError
from ..messages import _
from ..typos.kinds import TypoKind

NEW_SENSE_THRESHOLD = 0.9993


@dataclass(frozen=True, kw_only=True)
class Options:
    targets: Sequence[str] | None = None  # All known words by default.
    new_sense_threshold: float = NEW_SENSE_THRESHOLD
    typos: bool = True
    typo_threshold: float | None = None  # The model's own by default.
    typo_kinds: Sequence[str] | None = None  # DEFAULT_KINDS by default.
    allow: Sequence[str] = ()

    def __post_init__(self) -> None:
        for name in ("new_sense_threshold", "typo_threshold"):
            value = getattr(self, name)
            if value is not None and not (isinstance(value, Real) and 0 <= float(value) <= 1):
                message = _("{name} must be a number from 0 to 1, not {value}.")
                raise InputError(message.format(name=name, value=repr(value)))
        if not set(self.typo_kinds or ()) <= set(TypoKind):
            message = _("typo_kinds must be a list from {kinds}, not {value}.")
            raise InputError(message.format(kinds=", ".join(TypoKind), value=repr(self.typo_kinds)))
