"""The errors that users are meant to read. Each message names the cause and what to do."""

import errno
import warnings

from .messages import N_, _

# The system words these in English, whatever the language.
_CAUSES = {
    errno.EACCES: N_("Permission denied"),
    errno.EDQUOT: N_("Disk quota exceeded"),
    errno.EEXIST: N_("File exists"),
    errno.EIO: N_("Input/output error"),
    errno.EISDIR: N_("Is a directory"),
    errno.ELOOP: N_("Too many levels of symbolic links"),
    errno.ENAMETOOLONG: N_("File name too long"),
    errno.ENOENT: N_("No such file or directory"),
    errno.ENOSPC: N_("No space left on device"),
    errno.ENOTDIR: N_("Not a directory"),
    errno.EPERM: N_("Operation not permitted"),
    errno.EROFS: N_("Read-only file system"),
}


class NewsenseError(ValueError):
    """The base of this package's errors."""


class InputError(NewsenseError):
    """A user's text, labels, settings or pipeline cannot be used."""


class MarkupError(InputError):
    """Broken markup hid a part of a file. The rest has been read."""


class NoText(InputError):
    """A sound file gives no text, as a scan does. One that was only found in a folder does not fail a run."""


class PagesWithoutText(MarkupError):
    """Some pages are pictures, as a cover may be. The rest has been read, and the run does not fail."""


class ModelError(NewsenseError):
    """A model folder is missing, damaged, too new, or cannot be written."""


class ModelNotice(UserWarning):
    """A model has opened, but not all of it could be used."""


def fail(error: InputError) -> None:
    """The `on_error` that stops at the first bad file. A corpus can spare a part of one, so that warns."""
    if not isinstance(error, MarkupError):
        raise error
    warnings.warn(str(error), stacklevel=1)


def cause_of(error: OSError) -> str:
    """Why the system refused, in the user's language and without the file's name."""
    return _(_CAUSES[error.errno]) if error.errno in _CAUSES else error.strerror or str(error)
