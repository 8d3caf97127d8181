import numpy as np

from spacy_newsense.discovery.documents import Documents
from spacy_newsense.readers import read_text

PARAGRAPH = "あ" * 99 + "。"


def numbers(files):
    """The number that each paragraph's document counts under."""
    documents = Documents()
    places = [documents.add(passage) for name, text in files.items() for passage in read_text(text, name)]
    return documents.of(np.array(places, dtype=[("document", np.uint32), ("depth", np.int64)])).tolist()


def test_a_file_and_a_record_are_one_document_each():
    files = {f"{number}.md": f"{PARAGRAPH}\n\n{PARAGRAPH}" for number in range(20)}
    files["records.jsonl"] = f'{{"text": "{PARAGRAPH}\\n{PARAGRAPH}"}}\n' * 20
    found = numbers(files)
    assert found[::2] == found[1::2]
    assert len(set(found)) == 40


def test_one_long_file_counts_as_many_documents():
    assert len(set(numbers({"book.txt": f"{PARAGRAPH}\n\n" * 400}))) == 39


def test_a_long_article_among_many_still_counts_once():
    files = {f"{number}.txt": f"{PARAGRAPH}\n\n" * 5 for number in range(80)}
    assert len(set(numbers({"long.txt": f"{PARAGRAPH}\n\n" * 100, **files})[:100])) == 1
