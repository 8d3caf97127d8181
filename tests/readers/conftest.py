import pytest

from spacy_newsense.errors import InputError
from spacy_newsense.readers import edits_for, read_passages, read_text


@pytest.fixture
def write(tmp_path):
    def write(name, content=""):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def texts(write):
    """The prose of a file with this name and content."""
    return lambda name, content: [passage.text for passage in read_passages(write(name, content))]


@pytest.fixture
def places(write):
    """The line and column of each checked 意外 in a file with this name and content."""

    def places(name, content):
        return [
            passage.locate(start, start + 2)[1:3]
            for passage in read_passages(write(name, content))
            for start in range(len(passage.text))
            if passage.text.startswith("意外", start) and passage.is_checked(start)
        ]

    return places


@pytest.fixture
def problem():
    """The prose of a malformed file, and the error that follows it."""

    def problem(name, content):
        read = []
        with pytest.raises(InputError) as error:
            read.extend(passage.text for passage in read_text(content, name))
        return read, str(error.value)

    return problem


@pytest.fixture
def corrected():
    """A file's text after a correction, or None if that is refused."""

    def corrected(name, saved, written, meant):
        [passage] = [each for each in read_text(saved, name) if written in each.text]
        start = passage.text.index(written)
        edits = edits_for(passage, start, start + len(written), meant)
        if edits is None:
            return None
        lines = saved.split("\n")
        for edit in reversed(edits):
            line = lines[edit.line - 1]
            assert line[edit.column - 1 : edit.end_column - 1] == edit.old
            lines[edit.line - 1] = line[: edit.column - 1] + edit.new + line[edit.end_column - 1 :]
        return "\n".join(lines)

    return corrected
