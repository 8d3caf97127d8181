"""The comments and strings of a program, as Pygments' lexers tell them."""

import re
from collections.abc import Iterable, Iterator

from pygments.lexers import get_lexer_for_filename
from pygments.token import Comment, Name, String

from .escapes import unescaped
from .message import MESSAGE
from .opening import format_suffix
from .passage import JAPANESE, PLACEHOLDER, Editable, Passage
from .prose import Prose
from .traced import Traced

# Each character of the file gets one of these roles, so that patterns can find whole comments and strings.
_CODE, _COMMENT, _STRING, _FIELD, _STRING_IN_FIELD = ".csfn"
_UNITS = re.compile("c+|s[sfn]*|[.]+")
_TEXT_OR_FIELD = re.compile("s+|[fn]+")
_NO_PROSE = (
    String.Char,
    String.Regex,
    String.Symbol,
    String.Delimiter,
    Comment.Hashbang,
    Comment.PreprocFile,
)

_COMMENT_MARKS = re.compile(
    r"^[ \t]*(?:/[/*]+!?|\*+(?=\s|/)/?|#+'?|--+(?:\[=*\[)?|;+|%+|'|<!--|<#|\{-|\(\*+|=begin|=end)"
    r"|(?:\*+[/)]|-->|#>|-\})[ \t]*$",
    re.MULTILINE,
)
_QUOTES = "\"{3}|'{3}|[\"'`]"
_STRING_MARKS = re.compile(rf"\A(?:[A-Za-z@$]{{0,3}}#*(?:{_QUOTES})|%[qQ]?\W|<<.*\n)|(?:{_QUOTES})#*\Z|\\\n")
_NEXT_COMMENT = re.compile(r"\n?[ \t]*")
_NEXT_STRING = re.compile(r"[ \t]*[+.\\]?[ \t]*\n[ \t]*[+.]?[ \t]*")
_QUOTED = re.compile(r'("(?:[^"\\\n]|\\.)*")')
# Shells' lexers take a variable inside a string for code.
_VARIABLE = re.compile(r"\$[^\n\"']{0,80}")
_SHELL_VARIABLE = re.compile(r"\$\w+(?=[ぁ-ゖ])", re.ASCII)  # They take the words after it for its name, too.
_TEMPLATES = (".jsx", ".tsx", ".php")
_BETWEEN_TAGS = re.compile(r"(?<![=-])>((?:[^<>{};=]|\{[\w.]+\})+)(?=<)")


def read(lines: Iterable[str], name: str) -> Iterator[Passage]:
    prose, suffix = Prose.of(lines, name), format_suffix(name)
    prose.editable = Editable.AMONG_JAPANESE
    text = prose.text
    if text.text.isascii() and "\\u" not in text.text:
        return iter(())
    roles = _roles(text.text, suffix)
    last_role, last_end = _CODE, 0
    for unit in _UNITS.finditer(roles):
        role, (start, end) = unit[0][0], unit.span()
        if role == _CODE:
            if suffix in _TEMPLATES:
                for each in text[start:end].find_all(_BETWEEN_TAGS):
                    MESSAGE.add_paragraph(prose, each)
                    last_role = _CODE
            continue
        gap = text.text[last_end:start]
        if role == last_role and (_NEXT_COMMENT if role == _COMMENT else _NEXT_STRING).fullmatch(gap):
            prose.break_line(text[start - 1 : start])
        else:
            prose.end_paragraph()
        if role == _COMMENT:
            _add_comment(prose, text[start:end])
        else:
            _add_string(prose, text[start:end], unit[0])
        # A remark after some code is not continued by the comment on the next line.
        is_remark = role == _COMMENT and text.text[text.text.rfind("\n", 0, start) + 1 : start].strip()
        last_role, last_end = _CODE if is_remark else role, end
    return prose.passages()


def _add_comment(prose: Prose, comment: Traced) -> None:
    content = comment.strip().sub(_COMMENT_MARKS, "")
    prose.add_comment(content)
    if JAPANESE.search(content.text):
        MESSAGE.add(prose, content.strip())
    else:
        prose.end_paragraph()


def _add_string(prose: Prose, literal: Traced, roles: str) -> None:
    pieces = [
        literal.at(each) if each[0][0] == _STRING else literal.at(each).replaced_by(PLACEHOLDER)
        for each in _TEXT_OR_FIELD.finditer(roles)
    ]
    content = unescaped(Traced.join(pieces).sub(_STRING_MARKS, ""))
    if JAPANESE.search(content.text):
        MESSAGE.add(prose, content)
    else:
        prose.end_paragraph()
    for inner in re.finditer(f"{_STRING_IN_FIELD}+", roles):
        MESSAGE.add_paragraph(prose, unescaped(literal.at(inner).sub(_STRING_MARKS, "")))


def _roles(text: str, suffix: str) -> str:
    """One letter for each character."""
    lexer = get_lexer_for_filename("a.R" if suffix == ".r" else f"a{suffix}", text[:1000])
    roles, done, depth = [], 0, 0
    # Its own offsets start again wherever one lexer hands over to another.
    for _offset, token, value in lexer.get_tokens_unprocessed(text + "\n"):
        if not text.startswith(value[: len(text) - done], done):
            continue
        done += len(value)
        if token in String.Interpol:
            depth = max(0, depth + sum(map(value.count, "{(")) - sum(map(value.count, "})")))
            role = _FIELD
        elif depth and "\n" not in value:
            role = _STRING_IN_FIELD if token in String else _FIELD
        elif any(token in each for each in _NO_PROSE):
            role = _CODE
        elif token in Comment.Preproc:  # As in #define TITLE "題".
            roles += [(_CODE, _STRING)[odd % 2] * len(each) for odd, each in enumerate(_QUOTED.split(value))]
            continue
        elif token in Comment or (token in String.Doc and value.startswith("/")):
            kept = len(value.rstrip("\n"))
            roles += [_COMMENT * kept, _CODE * (len(value) - kept)]
            continue
        elif token in Name.Variable and (variable := _SHELL_VARIABLE.match(value)):
            roles += [_CODE * variable.end(), _STRING * (len(value) - variable.end())]
            continue
        else:
            role = _STRING if token in String else _CODE
        depth *= "\n" not in value
        roles.append(role * len(value))

    def field(gap: re.Match[str]) -> str:
        is_field = gap[0][0] == _FIELD or _VARIABLE.fullmatch(text, *gap.span())
        return gap[0].replace(_CODE, _FIELD) if is_field else gap[0]

    return re.sub("(?<=s)[.fn]+(?=s)", field, "".join(roles)[: len(text)])
