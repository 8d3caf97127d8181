import pytest

from spacy_newsense.readers import read_passages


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
