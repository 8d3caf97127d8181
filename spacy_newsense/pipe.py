"""Pickles of format 1 name the component by this module."""

from .pipeline.component import NewSense

__all__ = ["NewSense"]
