"""Step `dictionary`: JMdict, packed for the model."""

import re
import zlib
from collections import Counter
from pathlib import Path

import numpy as np
import typer

from spacy_newsense.dictionary.entries import Entry
from spacy_newsense.dictionary.packed import BLOCK_ENTRIES, PackedDictionary, encode, index_keys
from spacy_newsense.store.parts import save_part

from ..data.jmdict import read_jmdict

_PRESET_BYTES = 28_000  # The preset and a block must fit zlib's window of 32 KB.
_PIECE = re.compile(r'[a-z]{3,} ?|[\[\],]{2,}"[a-z][\w-]*"[\[\],]+')


def main(data: Path, build: Path) -> None:
    entries = read_jmdict(data)
    save_part(pack(entries), build / "dictionary", "dictionary")
    print(f"Packed {len(entries):,} entries.")


def pack(entries: list[Entry]) -> PackedDictionary:
    """`entries` are sorted by number."""
    lines = list(map(encode, entries))
    preset = _preset(lines)
    blocks = [
        _compress("\n".join(lines[start : start + BLOCK_ENTRIES]), preset)
        for start in range(0, len(lines), BLOCK_ENTRIES)
    ]
    texts = [(text, place // BLOCK_ENTRIES) for place, entry in enumerate(entries) for text in entry.texts]
    index = index_keys([text for text, _ in texts]) + np.array([block for _, block in texts], dtype=np.uint32)
    lowest = {entry.name: entry.number for entry in reversed(entries)}
    return PackedDictionary(
        blocks=np.frombuffer(b"".join(blocks), dtype=np.uint8),
        block_starts=np.cumsum([0, *map(len, blocks)], dtype=np.uint32),
        first_numbers=np.array([entry.number for entry in entries[::BLOCK_ENTRIES]]),
        preset=np.frombuffer(preset, dtype=np.uint8),
        index=np.unique(index),
        namesakes=np.array([each.number for each in entries if lowest[each.name] != each.number], np.uint32),
    )


def _preset(lines: list[str]) -> bytes:
    """The most frequent pieces, the best last since zlib refers to nearer text in fewer bits."""
    counts = Counter(piece for line in lines for piece in _PIECE.findall(line))
    return "".join(sorted(counts, key=counts.__getitem__)).encode()[-_PRESET_BYTES:]


def _compress(text: str, preset: bytes) -> bytes:
    compressor = zlib.compressobj(9, zdict=preset)
    return compressor.compress(text.encode()) + compressor.flush()


if __name__ == "__main__":
    typer.run(main)
