"""One real server, over its standard input and output."""

import itertools
import json
import subprocess
import sys
import threading

import pytest

WRONG = "関係者意外は立ち入り禁止です。"


class Editor:
    def __init__(self, process, folder):
        self.process, self.folder, self.ids = process, folder, itertools.count(1)

    def send(self, method, params, **others):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **others}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self, is_wanted):
        while True:
            headers = dict(line.split(b": ") for line in iter(self.process.stdout.readline, b"\r\n"))
            message = json.loads(self.process.stdout.read(int(headers[b"Content-Length"])))
            if is_wanted(message):
                return message

    def ask(self, method, params):
        number = next(self.ids)
        self.send(method, params, id=number)
        return self.receive(lambda message: message.get("id") == number)["result"]

    def diagnostics(self, document):
        return self.receive(lambda message: message.get("params", {}).get("uri") == document["uri"])[
            "params"
        ]["diagnostics"]

    def open(self, name, text, language="markdown"):
        document = {"uri": name if ":" in name else (self.folder / name).as_uri()}
        item = {**document, "languageId": language, "version": 1, "text": text}
        self.send("textDocument/didOpen", {"textDocument": item})
        return document

    def actions(self, document, where):
        params = {"textDocument": document, "range": where, "context": {"diagnostics": []}}
        return self.ask("textDocument/codeAction", params)


def between(line, start, end):
    return {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    command = [sys.executable, "-m", "spacy_newsense", "server", "--stdio", "--lang", "ja"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        watchdog = threading.Timer(300, process.kill)  # So that a missing answer fails, and does not hang.
        watchdog.start()
        try:
            editor = Editor(process, folder)
            answer = editor.ask(
                "initialize", {"processId": None, "rootUri": folder.as_uri(), "capabilities": {}}
            )
            assert answer["capabilities"]["positionEncoding"] == "utf-16"
            editor.send("initialized", {})
            yield editor
            editor.ask("shutdown", None)
            editor.send("exit", None)
            assert process.wait() == 0
        finally:
            watchdog.cancel()
            process.kill()


def test_positions_count_utf_16_and_only_the_protocols_line_ends(editor):
    document = editor.open("文 書.md", f"`\f\u2028`\r\n\r\n`😀𠮷`。{WRONG}\r\n")
    [diagnostic] = editor.diagnostics(document)
    assert (diagnostic["range"], diagnostic["code"]) == (between(2, 10, 12), "typo/conversion")
    assert diagnostic["message"].startswith("意外 → 以外")
    assert diagnostic["message"].endswith("（誤変換）")

    best = editor.actions(document, between(2, 11, 11))[0]
    [edit] = best["edit"]["changes"][document["uri"]]
    assert (best["title"], edit) == ("意外 → 以外", {"range": between(2, 10, 11), "newText": "以"})
    assert editor.actions(document, between(2, 0, 1)) == []

    changes = [{"range": between(0, 0, 0), "text": "# 掲示\n"}, {"range": between(3, 10, 11), "text": "以"}]
    for version, change, expected in [(2, changes[0], [between(3, 10, 12)]), (3, changes[1], [])]:
        params = {"textDocument": {**document, "version": version}, "contentChanges": [change]}
        editor.send("textDocument/didChange", params)
        assert [each["range"] for each in editor.diagnostics(document)] == expected


def test_no_quick_fix_breaks_a_reference(editor):
    document = editor.open("heading.md", f"# {WRONG}")
    [diagnostic] = editor.diagnostics(document)
    assert "→" in editor.actions(document, diagnostic["range"])[0]["title"]
    other = editor.open("contents.md", f"[掲示](heading.md#{WRONG})")
    assert [each["title"] for each in editor.actions(document, diagnostic["range"])] == ["「意外」を許可する"]
    for each in (document, other):
        editor.send("textDocument/didClose", {"textDocument": each})


def test_hover_gives_the_sense_and_the_gloss(editor):
    document = editor.open("hover.md", "`😀` **空港**まで二時間かかる。")

    def hover(character):
        position = {"line": 0, "character": character}
        return editor.ask("textDocument/hover", {"textDocument": document, "position": position})

    assert hover(14)["range"] == between(0, 14, 16)
    assert hover(15)["contents"]["value"].startswith("時間(じかん)#")
    assert "hour" in hover(15)["contents"]["value"]
    assert hover(1) is None


def test_a_buffer_without_a_file_is_read_as_its_language(editor):
    document = editor.open("untitled:Untitled-1", f"`{WRONG}`\n\n{WRONG}")
    assert [each["range"] for each in editor.diagnostics(document)] == [between(2, 3, 5)]
    editor.send("textDocument/didClose", {"textDocument": document})
    assert editor.diagnostics(document) == []


def test_bad_settings_show_in_place_of_a_clean_result(editor):
    (editor.folder / "bad").mkdir()
    (editor.folder / "bad/newsense.toml").write_text("typo_threshold = 70")
    [diagnostic] = editor.diagnostics(editor.open("bad/a.md", WRONG))
    assert diagnostic["severity"] == 1
    assert "typo_threshold には0から1までの数" in diagnostic["message"]


def test_allowing_a_word_writes_the_projects_settings(editor):
    document = editor.open("docs/allow.md", WRONG)
    [diagnostic] = editor.diagnostics(document)
    command = editor.actions(document, diagnostic["range"])[-1]["command"]
    assert command["title"] == "「意外」を許可する"
    editor.send("workspace/executeCommand", command, id="allow")
    assert editor.diagnostics(document) == []
    settings = editor.folder / "newsense.toml"
    assert settings.read_text("utf-8") == 'allow = ["意外"]\n'

    settings.unlink()
    editor.send("textDocument/didSave", {"textDocument": document})
    assert editor.diagnostics(document) == [diagnostic]
