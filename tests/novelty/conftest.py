import numpy as np
import pytest

from spacy_newsense.store.folder import load_model
from spacy_newsense.text.tokenizer import tokenize


@pytest.fixture
def located():
    """The contexts of some texts, and the position of the word after each one's `[`."""

    def locate(*marked):
        tokens = tokenize(text.replace("[", "") for text in marked)
        starts = (text.index("[") for text in marked)
        positions = [tokens.overlapping(number, start, start + 1)[0] for number, start in enumerate(starts)]
        return load_model().contexts(tokens), np.array(positions)

    return locate
