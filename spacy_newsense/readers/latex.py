"""LaTeX, from Pygments' tokens. No macro is expanded: a table says what the common commands leave."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, NamedTuple

from pygments.lexer import inherit
from pygments.lexers.markup import TexLexer
from pygments.token import Comment, Keyword, Name, Text, Token

from . import maths
from .passage import Passage
from .prose import Prose
from .traced import Traced

# The first character is what the command leaves: nothing ( ), a placeholder (X), a citation (C),
# a display (D), or the end of a paragraph (|).
# Then comes one for each argument: skipped (-), text (t), or a paragraph apart (p).
_COMMANDS = {
    name: shape
    for shape, names in {
        "": "bf it rm sf sl sc em gt mc bfseries mdseries itshape slshape scshape upshape rmfamily sffamily "
        "gtfamily mcfamily normalfont selectfont tiny scriptsize footnotesize small normalsize large Large "
        "LARGE huge Huge centering raggedright raggedleft noindent indent relax protect hfill vfill hfil "
        "smallskip medskip bigskip quad qquad enspace thinspace xspace nobreak allowbreak linebreak "
        "nolinebreak inhibitglue hline toprule midrule bottomrule pause leavevmode ignorespaces "
        "unskip footnotemark displaystyle",
        " -": "label index glossary nocite hspace vspace color pagestyle thispagestyle phantom cline "
        "cmidrule rowcolor cellcolor documentclass usepackage RequirePackage bibliography "
        "bibliographystyle addbibresource graphicspath hypersetup lstset tikzset geometry footcite def",
        " --": "newcommand renewcommand providecommand DeclareRobustCommand DeclareMathOperator setlength "
        "addtolength setcounter addtocounter fontsize newtheorem rule markboth",
        " ---": "newenvironment renewenvironment NewDocumentCommand definecolor addcontentsline",
        " t": "textbf textit textsf textrm textsl textsc textgt textmc textup textnormal emph underline "
        "uline mbox hbox fbox makebox framebox text kenten bou rensuji",
        " -t": "textcolor colorbox scalebox raisebox rotatebox parbox hyperlink hypertarget",
        " --t": "fcolorbox resizebox multicolumn multirow",
        " t-": "ruby jruby kana texorpdfstring",
        " p": "footnote footnotetext endnote thanks marginpar todo",
        "X-": "ref eqref pageref autoref cref Cref nameref vref texttt includegraphics ensuremath citet "
        "textcite citeauthor gls",
        "C-": "cite citep parencite autocite",
        "D-": "input include lstinputlisting verbatiminput",
        "|": "item par maketitle tableofcontents newpage clearpage appendix and",
        "|-": "bibitem",
        "|p": "part chapter section subsection subsubsection paragraph subparagraph title subtitle author "
        "date frametitle framesubtitle caption subcaption",
    }.items()
    for name in names.split()
}
# After a command that is not in the table, Latin arguments are taken for names and settings.
_LATIN_ARGUMENTS = re.compile(r"\*?(?:\[[^\[\]\n]{0,200}\])?((?:\{[ -z|~]{0,200}\}){0,9})(\{)?")
_ADJACENT = "P" * 8  # Further arguments, which are paragraphs apart if they follow without a space.
_TAKES_OPTIONS = frozenset({"item", "footnotemark", "linebreak", "toprule", "midrule", "bottomrule"})
_VERBATIM = (
    r"[A-Za-z]*(?:[Vv]erbatim|listing|code)\*?|minted|alltt|comment|filecontents\*?|[a-z]*picture|algorithmic"
)
_NEVER = r"\\if(?:false\b| ?0(?!0))"
_SHORT_VERBATIM = re.compile(
    r"^[^%\n]*?\\(?:MakeShortVerb\*?|DefineShortVerb|lstMakeShortInline)(?:\[.*?\])?\{?\\?([|+!@\"])",
    re.MULTILINE,
)
_TABLE = re.compile(r"tabular|table|tblr|tabbing")
_CHARACTERS = {"~": " ", "\\ ": " ", "``": "“", "''": "”", "`": "‘"}


class _Lexer(TexLexer):
    """Maths and verbatim text are one token each, so that a mark left open cannot swallow the rest."""

    tokens: ClassVar[dict[str, list[Any]]] = {
        "root": [
            (r"[^\\$%&{}\[\]~`'\n]+", Text),
            (r"\n[ \t]*\n\s*|&", Token.Boundary),
            (r"%.*(?:\n[ \t]*(?=\S))?", Comment),
            (rf"{_NEVER}(?:(?!{_NEVER})[\s\S])*?\\(?:fi|else)(?![A-Za-z])", Token.Unseen),
            # Only the last, since a manual's examples have their own.
            (r"\\end\{document\}(?!\s*\}|[\s\S]*?\\end\{document\})[\s\S]*", Token.Unseen),
            (r"\\let\s*\\[A-Za-z@]+\s*=?\s*\\[A-Za-z@]+", Token.Unseen),
            (rf"\\begin\{{({_VERBATIM})\}}(?!\}})[\s\S]*?\\end\{{\1\}}", Token.Display),
            (rf"\\begin\{{(?:{_VERBATIM})\}}(?!\}})[\s\S]*", Token.Unclosed),
            (r"\\begin\{[^{}\n]*\}(?=\})", Keyword.Namespace),  # In a definition.
            (f"{maths.IN_ENVIRONMENT}|{maths.IN_BRACKETS}|{maths.IN_TWO_DOLLARS}", Token.Display),
            (f"{maths.IN_DOLLARS}|{maths.IN_PARENTHESES}", Token.Code),
            (
                r"\\(?:url|path|nolinkurl|lstinline(?:\[[^\[\]\n]*\])?|mintinline\{\w+\})\{[^{}\n]*\}",
                Token.Code,
            ),
            (r"\\(?:verb\*?|lstinline(?:\[[^\[\]\n]*\])?|mintinline\{\w+\})([!-/:-@^-`|~]).*?\1", Token.Code),
            (r"\\href\{[^{}\n]*\}|\\hyperref\[[^\[\]\n]*\]", Token.Unseen),
            (r"\\(?:begin|end) ?\{[^{}\n]*\}", Keyword.Namespace),
            (r"\\\\\*?(?:\[[ -Z\\^-~]{1,30}\])?|\\newline\b", Token.Break),
            (r"\\[gex]?def\s*\\[^{}\n]{1,100}", Keyword.Declaration),
            (r"\\(?:[A-Za-z@]+|[ぁ-鿿]+)\*?(?:<[\d,+|-]+>)?[ \t]*", Keyword),
            (r"\\[$%&#_{}]", Token.Escape),
            (r"~|\\ |``?|''", Token.Character),
            (r"\\.?|\$", Token.Unseen),
            (r"[\[\]]", Name.Builtin),
            (r"[\n']", Text),
            inherit,
        ]
    }


class _Group(NamedTuple):
    start: int
    closing: str
    role: str
    remaining: str  # The arguments that its command still takes.


def read(lines: Iterable[str], name: str) -> Iterator[Passage]:
    prose = Prose.of(lines, name)
    _Reader(prose).run()
    return prose.passages()


def _without_short_verbatim(text: str) -> str:
    """Code between marks that the document declares, as in |code|, becomes maths of the same length."""
    marks = re.escape("".join(set(_SHORT_VERBATIM.findall(text))))
    if not marks:
        return text
    others = rf"\\verb\*?(?P<verb>\W).*?(?P=verb)|\\begin\{{tabular.*|\\.|%.*|{maths.IN_DOLLARS}"
    return re.sub(
        rf"{others}|(?P<mark>[{marks}]).+?(?P=mark)",
        lambda found: f"${'x' * (len(found[0]) - 2)}$" if found["mark"] else found[0],
        text,
    )


class _Reader:
    def __init__(self, prose: Prose) -> None:
        self._prose = prose
        self._groups: list[_Group] = []
        self._skipped_from: int | None = None  # The outermost open group that is no prose.
        self._is_typewriter = False  # Whether it is skipped for a \tt, which also ends with its cell.
        self._expected = ""
        self._command_start = 0
        self._tables = 0

    def run(self) -> None:
        text = self._prose.text
        for start, kind, value in _Lexer().get_tokens_unprocessed(_without_short_verbatim(text.text)):
            token = text[start : start + len(value)]
            if self._is_typewriter and kind in (Token.Boundary, Token.Break, Keyword.Namespace):
                self._skipped_from, self._is_typewriter = None, False
            if kind is Comment:
                self._prose.add_comment(token[len(value) - len(value.lstrip("%")) :].lines()[0])
            elif kind is Token.Unclosed:
                self._prose.report_unclosed(token)
            elif not self._take_bracket(kind, token) and self._skipped_from is None:
                self._take(kind, token)
        if self._skipped_from is not None:
            self._prose.report_unclosed(text[self._groups[self._skipped_from].start :])

    def _take_bracket(self, kind: Any, token: Traced) -> bool:
        value = token.text if kind is Name.Builtin else ""
        if value == "}" or (kind is Token.Boundary and token.text != "&"):
            while self._groups and self._groups[-1].closing == "]":
                if self._close() == "-":
                    self._prose.report_unclosed(self._prose.text[self._command_start : token.starts[0]])
        if value == "{":
            self._open("}", self._expected[:1] or "t", self._expected[1:], token)
        elif value == "[" and self._expected:
            self._open("]", "-" if self._expected[0] == "-" else "p", self._expected, token)
        elif self._groups and value == self._groups[-1].closing:
            self._close()
        else:
            return value == "}"
        return True

    def _open(self, closing: str, role: str, remaining: str, token: Traced) -> None:
        if self._skipped_from is not None:
            role = "t"
        elif role == "-":
            self._skipped_from = len(self._groups)
        elif role in "pP":
            self._prose.begin_note()
        start = self._command_start if self._expected else token.starts[0]
        self._groups.append(_Group(start, closing, role, remaining))
        self._expected = ""

    def _close(self) -> str:
        group = self._groups.pop()
        if self._skipped_from == len(self._groups):
            self._skipped_from, self._is_typewriter = None, False
        if group.role in "pP":
            self._prose.end_note()
        self._expected = group.remaining
        return group.role

    def _take(self, kind: Any, token: Traced) -> None:
        prose, value = self._prose, token.text
        if self._expected[:1] in ("-", "t", "p") and kind is Text and value.isspace():
            return
        if self._expected[:1] == "-" and kind is Keyword:  # As in \newcommand\name.
            self._expected = self._expected[1:]
            return
        self._expected = ""
        if kind is Keyword or kind is Keyword.Declaration:
            self._take_command(
                "def" if kind is Keyword.Declaration else re.split(r"[*<\s]", value[1:])[0], token
            )
        elif kind is Keyword.Namespace:
            is_start = value.startswith("\\begin")
            if _TABLE.search(value):
                self._tables = max(0, self._tables + (1 if is_start else -1))
            prose.end_paragraph()
            if not is_start:
                prose.add_display(token)
            self._expected, self._command_start = _ADJACENT * is_start, token.starts[0]
        elif kind is Token.Boundary or (kind is Token.Break and self._tables):
            prose.end_paragraph()
        elif kind is Token.Break:
            prose.break_line(token)
        elif kind is Token.Display:
            prose.add_display(token)
        elif kind is Token.Code:
            prose.add_placeholder(token)
        elif kind is Token.Escape:
            prose.add_text(token[1:])
        elif kind is Token.Character:
            prose.add_text(token.replaced_by(_CHARACTERS[value]))
        elif kind is not Token.Unseen:
            prose.add_text(token)

    def _take_command(self, name: str, token: Traced) -> None:
        prose, self._command_start = self._prose, token.starts[0]
        if name in ("tt", "ttfamily") and self._groups and self._groups[-1].closing == "}":
            prose.add_placeholder(token)
            self._skipped_from, self._is_typewriter = len(self._groups) - 1, True
            return
        shape = _COMMANDS.get(name)
        if shape is None:
            found = _LATIN_ARGUMENTS.match(prose.text.text, token.ends[-1])
            assert found
            skipped = "-" * found[1].count("{")
            shape = f" {skipped}t{_ADJACENT}" if found[2] else f"X{skipped}"
        leaves = {"X": prose.add_placeholder, "C": prose.add_citation, "D": prose.add_display}
        if shape[:1] in leaves:
            leaves[shape[0]](token.strip())
        elif shape[:1] == "|":
            prose.end_paragraph()
        has_options = name in _TAKES_OPTIONS and prose.text.text.startswith("[", token.ends[-1])
        self._expected = shape[1:] or _ADJACENT * has_options
