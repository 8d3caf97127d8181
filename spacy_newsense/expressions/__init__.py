"""JMdict's expressions of several tokens: where their words stand, and whether they are meant."""

from .finder import Expressions, ExpressionUse, covered

__all__ = ["ExpressionUse", "Expressions", "covered"]
