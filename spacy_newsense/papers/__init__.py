"""Shinnou and Sasaki's (2012) detector of new senses, as published."""

from .classes import Classes, bunrui_classes, thesaurus_classes, vector_classes
from .detection import Detection, detect_new_senses
from .features import paper_features
from .sentences import usage_features

__all__ = [
    "Classes",
    "Detection",
    "bunrui_classes",
    "detect_new_senses",
    "paper_features",
    "thesaurus_classes",
    "usage_features",
    "vector_classes",
]
