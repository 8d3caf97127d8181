"""Step `dictionary`: JMdict, packed for the model."""

import gc
import re
import zlib
from collections import Counter
from pathlib import Path

import numpy as np
import typer

from spacy_newsense.dictionary.packed import (
    BLOCK_ENTRIES,
    PackedDictionary,
    encode,
    index_keys,
    indexed_texts,
)
from spacy_newsense.store import BUNDLED
from spacy_newsense.store.parts import load_part, save_part

from ..data.jmdict import PUBLISHED, REBUILT, read_release
from .built import SenseNumbers
from .details import with_exact_details
from .names import Named, keep_names

_PRESET_BYTES = 28_000  # The preset and a block must fit zlib's window of 32 KB.
_PIECE = re.compile(r'[a-z]{3,} ?|[\[\],]{2,}"[a-z][\w-]*"[\[\],]+')


def main(data: Path, build: Path) -> None:
    releases = {
        folder: read_release(data, folder)
        for folder in (PUBLISHED, REBUILT)
        if folder == PUBLISHED or (data / folder).is_dir()
    }
    today = releases[PUBLISHED].entries
    if REBUILT in releases and releases[REBUILT].date > releases[PUBLISHED].date:
        today = with_exact_details(releases[REBUILT].entries, today)
    ledger = load_part(PackedDictionary, BUNDLED, "model.dictionary")
    # An invented dictionary, such as the sample's, numbers its entries below JMdict's.
    is_jmdict = today[-1].number >= ledger.first_numbers[0]
    named = keep_names(today, ledger, ledger.namesakes.tolist()) if is_jmdict else keep_names(today)
    save_part(pack(named), build / "dictionary", "dictionary")
    for folder, release in releases.items():
        save_part(SenseNumbers.of(release.entries, named.entries), build / "dictionary", f"numbers_{folder}")
    print(f"Packed {len(today):,} entries, and {len(named.entries) - len(today):,} that JMdict has dropped.")


def pack(named: Named) -> PackedDictionary:
    entries = named.entries
    lines = list(map(encode, entries))
    preset = _preset(lines)
    blocks = [
        _compress("\n".join(lines[start : start + BLOCK_ENTRIES]), preset)
        for start in range(0, len(lines), BLOCK_ENTRIES)
    ]
    texts = [
        (text, place // BLOCK_ENTRIES) for place, entry in enumerate(entries) for text in indexed_texts(entry)
    ]
    index = index_keys([text for text, _ in texts]) + np.array([block for _, block in texts], dtype=np.uint32)
    return PackedDictionary(
        blocks=np.frombuffer(b"".join(blocks), dtype=np.uint8),
        block_starts=np.cumsum([0, *map(len, blocks)], dtype=np.uint32),
        first_numbers=np.array([entry.number for entry in entries[::BLOCK_ENTRIES]]),
        preset=np.frombuffer(preset, dtype=np.uint8),
        index=np.unique(index),
        namesakes=np.array(named.namesakes, np.uint32),
    )


def _preset(lines: list[str]) -> bytes:
    """The most frequent pieces, the best last since zlib refers to nearer text in fewer bits."""
    counts = Counter(piece for line in lines for piece in _PIECE.findall(line))
    return "".join(sorted(counts, key=counts.__getitem__)).encode()[-_PRESET_BYTES:]


def _compress(text: str, preset: bytes) -> bytes:
    compressor = zlib.compressobj(9, zdict=preset)
    return compressor.compress(text.encode()) + compressor.flush()


if __name__ == "__main__":
    gc.disable()  # Millions of tuples are made, and none is garbage.
    typer.run(main)
