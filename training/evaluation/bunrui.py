"""Reads a user's copy of the Bunrui Goi Hyo, which cannot be bundled."""

import csv
from pathlib import Path

from spacy_newsense.errors import InputError
from spacy_newsense.papers import Classes, bunrui_classes
from spacy_newsense.readers.opening import LARGEST_DOCUMENT, open_bytes, read_lines


def read_bunrui(path: Path) -> Classes:
    """A CSV or TSV table of `word, number`, with or without a header."""
    with open_bytes(path, str(path), LARGEST_DOCUMENT) as stream:
        lines = list(read_lines(stream))
        reader = csv.reader(lines, delimiter="\t" if any("\t" in line for line in lines) else ",")
        rows = []
        try:
            for row in reader:
                if len(row) == 2:
                    rows.append((row[0], row[1]))
                elif any(map(str.strip, row)):
                    raise csv.Error(f"expected the two columns `word, number`, not {len(row)}")
        except csv.Error as error:
            raise InputError(f"line {reader.line_num}: {error}") from None
        if rows and not any(map(str.isdigit, rows[0][1])):
            del rows[0]
        if not rows:
            raise InputError("no rows of `word, number`")
        return bunrui_classes(rows)
