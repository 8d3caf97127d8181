import io
import zipfile

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from spacy_newsense.errors import InputError

SUPERSCRIPT = '<w:vertAlign w:val="superscript"/>'


def field(*parts):
    instruction = "".join(f"<w:r><w:instrText>{part}</w:instrText></w:r>" for part in parts)
    mark = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'
    return mark.format("begin") + instruction + mark.format("end")


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def saved(document):
    stream = io.BytesIO()
    document.save(stream)
    return stream.getvalue()


def test_paragraphs_are_numbered_through_tables_and_then_headers(places):
    document = docx.Document()
    document.add_paragraph("")
    document.add_paragraph("関係者意").add_run("外は").bold = True
    table = document.add_table(1, 2)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "意外"
    document.add_paragraph("一行目。\n\t意外")
    document.sections[0].header.paragraphs[0].text = "社員意外"
    assert places("a.docx", saved(document)) == [(2, 4), (3, 1), (4, 7), (5, 3)]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (f"{run('関係者')}<w:hyperlink>{run('意外')}</w:hyperlink>", ["関係者意外"]),
        (f"{run('関係者')}<w:del>{run('以外')}</w:del><w:ins>{run('意外')}</w:ins>", ["関係者意外"]),
        (f"<w:r><w:ruby><w:rt>{run('い')}</w:rt><w:rubyBase>{run('意')}</w:rubyBase></w:ruby></w:r>", ["意"]),
        (f"<w:r><w:instrText>目次</w:instrText></w:r>{run('本文')}", ["本文"]),
        (
            f"{run('本')}<w:r><w:txbxContent><w:p>{run('枠')}</w:p></w:txbxContent></w:r>{run('文')}",
            ["本文", "枠"],
        ),
        (
            f'<w:r><w:rPr><w:rStyle w:val="HTMLCode"/></w:rPr><w:t>意外</w:t></w:r>{run("を使う")}',
            ["Xを使う"],
        ),
        (f'<w:pPr><w:pStyle w:val="SourceCode"/></w:pPr>{run("意外")}', []),
        (run("会員") + field(r"EQ \* jc2 \o\ad(\s\up 9(", "いがい", "),意外)") + run("は"), ["会員意外は"]),
        (rf'<w:fldSimple w:instr="eq \o\ad(\s\up 9(あたい),値)"/>{run("だ")}', ["値だ"]),
        (run("手順") + field(r"eq \o\ac(○,1)") + run("は"), ["手順Xは"]),
        (run("索引") + field('XE "さくいん"') + run("は"), ["索引は"]),
        (f"<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath>{run('を解く')}", ["Xを解く"]),
        (f"{run('説')}<w:r><w:rPr>{SUPERSCRIPT}</w:rPr><w:t>1)</w:t></w:r>{run('は')}", ["説は"]),
        (f"{run('氏名')}<w:r><w:tab/></w:r>{run('所属')}", ["氏名", "所属"]),
    ],
)
def test_what_counts_as_text(texts, content, expected):
    document = docx.Document()
    document.element.body.insert(0, parse_xml(f"<w:p {nsdecls('w', 'm')}>{content}</w:p>"))
    assert texts("a.docx", saved(document)) == expected


def test_code_is_told_by_the_name_of_its_style_or_of_one_that_it_is_based_on(texts):
    document = docx.Document()
    base = None
    for number, name in enumerate(["Code of Conduct", "郵便コード一覧", "ソース コード", "実行結果"]):
        style = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.style_id, style.base_style, base = f"a{number}", base, style
        document.add_paragraph(f"{name}の段落", style)
    assert texts("a.docx", saved(document)) == ["Code of Conductの段落", "郵便コード一覧の段落"]


@pytest.mark.parametrize("content", [b"", "意外".encode(), saved(docx.Document())[:-100]], ids=len)
def test_a_damaged_document_is_named(texts, content):
    with pytest.raises(InputError, match=r"a\.docx: not a Word document"):
        texts("a.docx", content)


def test_a_document_that_expands_too_far_is_refused(texts, monkeypatch):
    monkeypatch.setattr("spacy_newsense.readers.opening._EXPANSION_FLOOR", 1000)
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 1_000_000)
    with pytest.raises(InputError, match="expands past the limit"):
        texts("a.docx", stream.getvalue())


def test_a_small_file_with_millions_of_elements_is_refused_before_it_is_parsed(texts):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", "<w:p/>" * 2_000_000)
    with pytest.raises(InputError, match="limit of 1,000,000 XML elements"):
        texts("a.docx", stream.getvalue())


def test_the_second_copy_of_a_text_box_is_neither_read_nor_numbered(places):
    document = docx.Document()
    box = f"<w:txbxContent><w:p>{run('意外')}</w:p></w:txbxContent>"
    namespace = 'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    copies = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    document.element.body.insert(0, parse_xml(f"<w:p {nsdecls('w')} {namespace}>{copies}</w:p>"))
    document.add_paragraph("意外")
    assert places("a.docx", saved(document)) == [(2, 1), (3, 1)]
