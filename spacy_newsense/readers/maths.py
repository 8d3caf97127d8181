"""Patterns for TeX's maths, which Markdown borrows.

None passes a blank line or the next opening mark, so a stray mark costs neither prose nor time.
"""

_SAME_PARAGRAPH = r"\n(?![ \t]*\n)"
_COMMAND = r"\\[^()\[\]\n]|\\(?=\n)"


def _body(excluded: str) -> str:
    """`excluded` may stand only in braces, as in \\text{...}."""
    return rf"(?>(?:[^$\\{{\n{excluded}]++|{_SAME_PARAGRAPH}|{_COMMAND}|\{{[^{{}}$\n]*+\}}|\{{)+)"


# Prices and the shell's variables have dollar signs too, with the particles of a sentence between them.
IN_DOLLARS = rf"\${_body('ぁ-ゖ、。，．`')}\$"
IN_TWO_DOLLARS = rf"\$\$(?>(?:[^$\\\n`]++|{_SAME_PARAGRAPH}|\\.|\\(?=\n)|\$(?!\$))+)\$\$"
IN_PARENTHESES = rf"\\\({_body('ぁ-鿿')}\\\)"
IN_BRACKETS = rf"\\\[(?>(?:[^\\\n]++|{_SAME_PARAGRAPH}|\\[^\[\]\n]|\\(?=\n))+)\\\]"
# In Markdown these marks are also escaped brackets, as around the name of a menu.
IN_BRACKETS_WITHOUT_JAPANESE = rf"\\\[{_body('ぁ-鿿')}\\\]"
ENVIRONMENTS = r"(?:equation|eqnarray|align|alignat|flalign|gather|multline|displaymath|math|dmath|empheq)\*?"
IN_ENVIRONMENT = (
    rf"\\begin\{{(?P<maths>{ENVIRONMENTS})\}}"
    r"(?>(?:[^\\%]++|%.*|\\(?!(?:begin|end)\{(?P=maths)\})[\s\S])*)\\end\{(?P=maths)\}"
)
