"""`comment`, and `fix` on a Word file. The results are read with lxml alone."""

import zipfile
from pathlib import Path

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from lxml import etree

pytestmark = pytest.mark.usefixtures("listed_typos")
W = nsdecls("w") + ' xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
THEIRS = 'w:id="{}" w:author="佐藤"'


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


RUBY = f"<w:r><w:ruby><w:rt>{run('い')}</w:rt><w:rubyBase>{run('意')}</w:rubyBase></w:ruby></w:r>"
BOX = f"<w:txbxContent><w:p>{run('枠の会員意外は')}</w:p></w:txbxContent>"
COPIES = f"<mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback>"
DELETED = f"<w:del {THEIRS.format(1)}><w:r><w:delText>見</w:delText></w:r></w:del>"
TEXT_BOX = f"<w:r><mc:AlternateContent>{COPIES}</mc:AlternateContent></w:r>"
PARAGRAPHS = {
    "one run": run("𠮷田 と会員意外は "),
    "two runs": run("会員意", "<w:b/>") + '<w:bookmarkStart w:id="0" w:name="a"/>' + run("外は", "<w:i/>"),
    "tab in the run": "<w:r><w:t>名</w:t><w:tab/><w:t>会員意外は</w:t><w:br/><w:t>次</w:t></w:r>",
    "link": f'<w:hyperlink w:anchor="a">{run("会員意")}</w:hyperlink>{run("外は")}',
    "insertion": f"<w:ins {THEIRS.format(1)}>{run('会員意外は')}</w:ins>",
    "deletion": run("会員意") + DELETED + run("外は"),
    "new format": run("会員意外は", f"<w:b/><w:rPrChange {THEIRS.format(1)}><w:rPr/></w:rPrChange>"),
}


def save(*paragraphs, name="a.docx"):
    document = docx.Document()
    for content in paragraphs:
        document.element.body[-1].addprevious(parse_xml(f"<w:p {W}>{content}</w:p>"))
    document.save(name)
    return document


def save_with_every_part():
    document = save(run("本文") + '<w:r><w:footnoteReference w:id="1"/></w:r>', TEXT_BOX)
    document.add_table(1, 1).cell(0, 0).text = "表の会員意外は"
    document.sections[0].header.paragraphs[0].text = "上の会員意外は"
    document.add_comment(document.paragraphs[0].runs[0], "私の会員意外は", "佐藤")
    notes = (
        f'<w:footnotes {W}><w:footnote w:id="1"><w:p>{run("注の会員意外は")}</w:p></w:footnote></w:footnotes>'
    )
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes.encode())
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    document.save("a.docx")


def xml(name, part="document"):
    with zipfile.ZipFile(name) as archive:
        return etree.fromstring(archive.read(f"word/{part}.xml"))


def marked(root):
    """The text, with [ ] around what is commented, + before what we inserted and - before what we deleted."""
    marks = {"commentRangeStart": "[", "commentRangeEnd": "]", "tab": "\t", "br": "\n"}
    text = ""
    for each in root.iter():
        tag = etree.QName(each).localname
        if tag in ("ins", "del") and each.get(qn("w:author")) == "newsense":
            text += "+" if tag == "ins" else "-"
        text += each.text if tag in ("t", "delText") else marks.get(tag, "")
    return text


def characters(name):
    """Each with its formatting and with others' changes around it, once our changes are rejected."""
    found = []
    for text in xml(name).iter(qn("w:t"), qn("w:delText")):
        around = [(each.tag, each.get(qn("w:author"))) for each in text.iterancestors()]
        if (qn("w:ins"), "newsense") not in around:
            looks = [each.tag for each in text.getparent().iterfind(f"{qn('w:rPr')}/*")]
            found += [(each, looks, [it for it in around if it[1] != "newsense"]) for each in text.text]
    return found


def assert_sound(name):
    root = xml(name)
    numbers = [each.get(qn("w:id")) for each in root.iter(*map(qn, ("w:ins", "w:del", "w:rPrChange")))]
    assert None not in numbers and len(set(numbers)) == len(numbers)
    assert root.find(f".//{qn('w:ins')}//{qn('w:ins')}") is None


def comments(name):
    return [each.text for each in docx.Document(name).comments]


@pytest.mark.parametrize("case", PARAGRAPHS)
def test_a_comment_covers_exactly_the_flag_and_nothing_else_changes(newsense, case):
    save(PARAGRAPHS[case])
    before = Path("a.docx").read_bytes()
    result = newsense("comment", "a.docx", "-o", "b.docx")
    assert (result.exit_code, result.stderr) == (0, "Wrote b.docx with 1 new comment.\n")
    assert marked(xml("b.docx")) == marked(xml("a.docx")).replace("意", "[意").replace("外", "外]")
    assert (characters("b.docx"), Path("a.docx").read_bytes()) == (characters("a.docx"), before)
    assert comments("b.docx")[0].startswith("意外 → 以外, 遺骸 (conversion error)\n")
    assert_sound("b.docx")


@pytest.mark.parametrize("case", PARAGRAPHS)
def test_a_fix_is_a_tracked_change_that_can_be_rejected(newsense, case):
    save(PARAGRAPHS[case])
    text, before = marked(xml("a.docx")), characters("a.docx")
    assert newsense("fix", "a.docx", stdin="1\n").exit_code == 0
    assert (marked(xml("a.docx")), characters("a.docx")) == (text.replace("意", "-意+以"), before)
    assert_sound("a.docx")
    assert newsense("check", "a.docx").exit_code == 0


def test_several_fixes_in_a_paragraph_keep_their_places_and_formatting(newsense):
    save(run("設定をを変えると無効なった。", "<w:b/>") + run("会員意外も無効なった。"))
    newsense("fix", "a.docx", stdin="1\n1\n2\n1\n")
    assert marked(xml("a.docx")) == "設定を-を変えると無効+になった。会員-意外+遺骸も無効+になった。"
    assert [each.find(f".//{qn('w:b')}") is not None for each in xml("a.docx").iter(qn("w:ins"))] == [
        True,
        False,
        False,
    ]


def test_a_ruby_is_commented_whole_and_never_changed(newsense):
    save(run("会員") + RUBY + run("外は"))
    newsense("comment", "a.docx", "-o", "b.docx")
    assert marked(xml("b.docx")) == "会員[い意外]は"
    before = Path("a.docx").read_bytes()
    assert "could break the markup" in newsense("fix", "a.docx", stdin="1\n").stdout
    assert Path("a.docx").read_bytes() == before


def test_every_part_is_commented_once_whatever_the_language(newsense):
    save_with_every_part()
    newsense("comment", "a.docx", "-o", "b.docx", "--lang", "ja")
    theirs, *ours = comments("b.docx")
    assert theirs == "私の会員意外は"
    assert [each.splitlines()[2:] for each in ours] == [
        ["テキストボックス内:", "枠の会員【意外】は"],
        [],
        ["注の中:", "注の会員【意外】は"],
        ["ヘッダー内:", "上の会員【意外】は"],
        ["佐藤さんのコメント内:", "私の会員【意外】は"],
    ]
    assert marked(xml("b.docx")).endswith("表の会員[意外]は")
    assert [marked(xml("b.docx", part)) for part in ("footnotes", "header1")] == [
        "注の会員意外は",
        "上の会員意外は",
    ]
    note_mark = xml("b.docx").find(f".//{qn('w:footnoteReference')}").getparent()
    assert note_mark.getprevious().tag == qn("w:commentRangeStart")
    again = newsense("comment", "b.docx", "-o", "c.docx")
    assert again.stderr == "Wrote c.docx with 0 new comments. 5 flags had one already.\n"
    assert (comments("c.docx"), marked(xml("c.docx"))) == (comments("b.docx"), marked(xml("b.docx")))


def test_every_part_is_fixed_but_for_a_comment(newsense):
    save_with_every_part()
    assert "Fixed 4, allowed 0, left 1." in newsense("fix", "a.docx", stdin="1\n" * 5).stderr
    counts = [
        marked(xml("a.docx", part)).count("-意+以")
        for part in ("document", "footnotes", "header1", "comments")
    ]
    assert counts == [3, 1, 1, 0]  # A text box is saved twice.


def test_only_an_unedited_copy_is_replaced(newsense):
    save(PARAGRAPHS["one run"])
    save(run("大事な原稿"), name="other.docx")
    for name in ("b.docx", "b.docx", "edited.docx"):
        assert newsense("comment", "a.docx", "-o", name).exit_code == 0
    docx.Document("edited.docx").save("edited.docx")
    for source, output, cause in [
        ("a.docx", "./a.docx", "replace the input"),
        ("b.docx", "b.docx", "replace the input"),
        ("a.docx", "other.docx", "was edited"),
        ("a.docx", "edited.docx", "was edited"),
    ]:
        before = Path(output).read_bytes()
        result = newsense("comment", source, "-o", output)
        assert (result.exit_code, cause in result.stderr, Path(output).read_bytes()) == (2, True, before)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("a.md", "only Word files"), ("a.doc", "save it as .docx"), ("a.docx", "a.docx: not a Word")],
)
def test_comment_takes_only_a_word_file(newsense, write, name, cause):
    result = newsense("comment", str(write(name, "会員意外は")), "-o", "b.docx")
    assert (result.exit_code, cause in result.stderr, Path("b.docx").exists()) == (2, True, False)
