"""The edits that the network predicts, each at one character of the text as written."""

from enum import IntEnum

import numpy as np

from ..arrays import Ints

WINDOW = np.arange(-3, 4)  # The characters that the edit model sees around each one.
LONGEST_OFFSET = 8


class Operation(IntEnum):
    INSERT_AFTER = 0
    REPLACE = 1
    DELETE_ONE = 2
    DELETE_TWO = 3
    DELETE_THREE = 4
    SWAP_WITH_NEXT = 5
    RECONVERT = 6  # Another word of the same reading, or nearly. The dictionaries supply it.


def character_inputs(characters: Ints, alphabet_size: int, places: Ints, offsets: Ints, sizes: Ints) -> Ints:
    """Embedding rows for the window around each place, and for its offset from each end of its token.

    `characters` has the text's numbers in the alphabet, with at least three zeros between paragraphs.
    """
    window = characters.take(places[:, None] + WINDOW, mode="clip")
    from_start = alphabet_size + np.minimum(offsets, LONGEST_OFFSET)
    from_end = alphabet_size + LONGEST_OFFSET + np.minimum(sizes - offsets, LONGEST_OFFSET + 1)
    return np.column_stack([window, from_start, from_end])
