"""Tells the line breaks that merely wrap a sentence from those that end a heading, an item or a paragraph."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from .passage import JAPANESE, PLACEHOLDER, normalize
from .traced import Traced

_SENTENCE_END = re.compile(r"[。｡．！？!?][」｣』）)]*\Z")
# Messages and notes often end without a full stop.
_POLITE_END = re.compile(r"(?:です|ます|でした|ました|ません|ください)[かねよ]*\Z")
_AFTER_POLITE_END = re.compile(r"[がかしとねよっ]|ので|のに|けど|けれ|でし|\W")
_ITEM_START = re.compile(
    r"[-*+#>|]+\s|[・･●○■□◆◇▼▽▲△★☆※◎•【①-⑳]|[(（]?\d{1,3}[.．)）](?!\d)|第\w{1,5}[章節条項]\s"
)
_HEADING_OR_ROW = re.compile(r"#+\s|[■□◆◇▼▽]|【[^】]*】\s*\Z|[-=*_~─━]{3,}\s*\Z|\|.*\|\s*\Z|[^\t]*\S\t+\S")
_PUNCTUATION = re.compile("[。、．，！？]")
_UNFINISHED = re.compile(r"(?:[、，「『（]|[^ぁ-ゖ](?:[はがをにのとでへも]|[にでと]は|から|して))\Z")
_CANNOT_START = re.compile("[をんっゃゅょッャュョー、。，．」』）\u3099\u309a]|[はがにのとでへも][^ぁ-ゖ]")
# A particle or a copula, which needs a noun before it. Words such as ところで and はじめに begin alike.
NEEDS_NOUN = re.compile(
    r"\s*(?:を|(?:[がはのにでともへや]|[にでと][はも]|[でへと]の|から|より)(?![ぁ-ゖ])|など|であ|です|だと"
    r"|と(?:な[るりっら]|し[てまた]|す[るれ]|い[うっい]|お[くけい]|あ[るり])|の(?:よう|と[きお]|な[かい]|ほう)"
    r"|に(?:な[るりっ]|よ[るりっれ]|お[いけ]|つい|し[てま]|する|あ[るり])|が(?:あ[るり]|な[いく]|でき))"
)
_KANA = re.compile("[ぁ-ゖァ-ヺｦ-ﾝ]")
# A line of only these belongs to no language.
_NEUTRAL = re.compile(rf"[{PLACEHOLDER}\d\s、。，．,.！？!?「」『』（）()…・:：%％々]*")
# An address or an identifier takes a line to itself when text is wrapped, and this punctuation is Japanese.
_EMBEDDED = re.compile(r"[!-~]{16}|\A[!-~]{0,15}[A-Za-z][./_(][!-~]+\Z|[、。，．「」『』]")
_FRAME = r"[|｜‖＜＞＿￣＊＃＝／＼\u2500-\u259f★☆]"
# A line in a frame, or one character over and over.
_DRAWING = re.compile(rf"{_FRAME}.*{_FRAME}|>\s.*\s<|[\W_]*+(\D)\1{{3,}}[\W_]*+")
_BETWEEN_BARS = re.compile(r"[^|]+")
_BETWEEN_TABS = re.compile(r"[^\t]+")
# Wrapping leaves a ragged edge, since it keeps Latin words and closing punctuation whole.
_FULL_SHARE = 0.75
# A line that is this many characters shorter than the next was not wrapped for want of room.
_HEADING_GAP = 25
# Unpunctuated lines shorter than this are a list, however even.
_LONGEST_ITEM = 15
# More foreign words than this on a line are a sentence, not a name in the Japanese one.
_LONGEST_NAME = 3


def may_continue(line: str, following: str) -> bool:
    """False where the two lines alone show that a new sentence or item begins."""
    line = line.strip()
    if not line or _SENTENCE_END.search(line[-5:]):
        return False
    # A wide space starts a paragraph below a heading, but below a long line it is a hanging indent.
    if following.startswith("\u3000") and len(line) < _HEADING_GAP:
        return False
    following = following.strip()
    if _POLITE_END.search(line[-8:]) and not _AFTER_POLITE_END.match(following):
        return False
    is_apart = _ITEM_START.match(following) or _HEADING_OR_ROW.match(line) or _HEADING_OR_ROW.match(following)
    if not following or is_apart or _DRAWING.fullmatch(line) or _DRAWING.fullmatch(following):
        return False
    return not _changes_language(line, following)


def _changes_language(line: str, following: str) -> bool:
    """As between a line and its translation. A foreign line that the grammar needs is a name."""
    was_foreign = _is_foreign(line)
    if was_foreign == _is_foreign(following) or (line[-1] + following[0]).isascii():
        return False
    if was_foreign:
        return not (NEEDS_NOUN.match(following) or _CANNOT_START.match(following))
    return not (_UNFINISHED.search(line[-3:]) and len(following.split()) <= _LONGEST_NAME)


def _is_foreign(line: str) -> bool:
    if _KANA.search(line) or _NEUTRAL.fullmatch(line):
        return False
    # Chinese soon has a character that Japanese does not use.
    kanji = "".join(JAPANESE.findall(line))
    return b"?" in kanji.encode("cp932", "replace") if kanji else not _EMBEDDED.search(line)


def unwrap(text: Traced) -> Iterator[Traced]:
    """The paragraphs of text whose line breaks a reader would see, each on one line."""
    if "\n" not in text.text:
        yield text
        return
    lines = text.lines()
    first = 0
    for end in range(1, len(lines) + 1):
        if end == len(lines) or not may_continue(lines[end - 1].text, lines[end].text):
            wrapped = _wrapped([normalize(line.text.strip()) for line in lines[first:end]])
            for stop, goes_on in enumerate([*wrapped, False], first + 1):
                if not goes_on:
                    yield join_lines(lines[first:stop])
                    first = stop


def flow(text: Traced) -> Traced:
    """Join the lines of markup, whose breaks a reader would not see.

    Many sites show them all the same, so one stays where an item or an unpunctuated sentence begins.
    """
    if "\n" not in text.text:
        return text.strip()
    lines = [line for line in text.lines() if line.text.strip()]
    pieces, first = [], 0
    for end, (line, following) in enumerate(pairwise(lines), 1):
        if _ITEM_START.match(following.text.lstrip()) or not (
            _SENTENCE_END.search(line.text.rstrip()[-5:]) or may_continue(line.text, following.text)
        ):
            pieces += [join_lines(lines[first:end]), line[-1:].replaced_by("\n")]
            first = end
    return Traced.join([*pieces, join_lines(lines[first:])])


def is_unfinished(line: str, following: str) -> bool:
    """Whether the grammar at a line break shows that the sentence goes on."""
    return bool(_UNFINISHED.search(line[-3:]) or _CANNOT_START.match(following))


def cells(line: Traced) -> Iterable[Traced]:
    """The cells of a row that is laid out with tabs or bars. Any other line is one cell."""
    if line.text.startswith("|") and line.text.rstrip().endswith("|"):
        return line.find_all(_BETWEEN_BARS)
    return line.find_all(_BETWEEN_TABS) if "\t" in line.text else [line]


def join_lines(lines: list[Traced]) -> Traced:
    """Japanese wraps anywhere, even inside a word, so only Latin text gets a space at the joint."""
    pieces: list[Traced] = []
    for line in lines:
        line = line.strip()
        if line.text:
            if pieces and (pieces[-1].text[-1] + line.text[0]).isascii():
                pieces.append(line[:1].replaced_by(" "))
            pieces.append(line)
    return Traced.join(pieces)


def _wrapped(lines: list[str]) -> list[bool]:
    """For each line but the last, whether its sentence goes on in the next."""
    if len(lines) == 1:
        return []
    lengths = [len(line) for line in lines]
    # Some tools wrap by characters and some by columns, of which kana and kanji take two.
    columns = [(len(line) + len(line.encode(errors="replace"))) // 2 for line in lines]
    longest, widest = max(lengths), max(columns)
    full = [
        n >= _FULL_SHARE * longest or c >= _FULL_SHARE * widest for n, c in zip(lengths, columns, strict=True)
    ]
    full.pop()
    if not any(map(_PUNCTUATION.search, lines)):
        is_prose = longest >= _LONGEST_ITEM and min(lengths[:-1]) >= longest - 1
    elif len(lines) == 2:
        is_prose, full = True, [full[0] or lengths[1] - lengths[0] < _HEADING_GAP]
    else:
        is_prose = 2 * sum(full) >= len(full)
    return [
        (is_prose and is_full) or is_unfinished(line, following)
        for is_full, line, following in zip(full, lines, lines[1:], strict=False)
    ]
