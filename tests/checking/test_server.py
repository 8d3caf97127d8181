"""Real servers, over their standard input and output."""

import itertools
import json
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest

WRONG = "関係者意外は立ち入り禁止です。"
START = {"line": 0, "character": 0}
LITERALS = {"codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}}}


class Editor:
    def __init__(self, process, folder):
        self.process, self.folder, self.ids = process, folder, itertools.count(1)

    def send(self, method, params, **others):
        self.write({"method": method, "params": params, **others})

    def write(self, message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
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

    def asked(self, method):
        """The server's next such request, which is granted."""
        request = self.receive(lambda message: message.get("method") == method)
        result = {"applied": True} if method == "workspace/applyEdit" else None
        self.write({"id": request["id"], "result": result})
        return request["params"]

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


@contextmanager
def started(folder):
    command = [sys.executable, "-m", "spacy_newsense", "server", "--stdio", "--lang", "ja"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=folder) as process:
        watchdog = threading.Timer(120, process.kill)  # So that a missing answer fails, and does not hang.
        watchdog.start()
        try:
            yield Editor(process, folder)
        finally:
            watchdog.cancel()
            process.kill()


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    with started(tmp_path_factory.mktemp("project")) as editor:
        params = {"rootUri": editor.folder.as_uri(), "capabilities": {"textDocument": LITERALS}}
        assert editor.ask("initialize", params)["capabilities"]["positionEncoding"] == "utf-16"
        editor.send("initialized", {})
        yield editor
        editor.ask("shutdown", None)
        editor.send(
            "textDocument/hover", {"textDocument": {"uri": "untitled:1"}, "position": START}, id="late"
        )
        assert editor.receive(lambda message: message.get("id") == "late")["error"]["code"] == -32600
        editor.send("exit", None)
        assert editor.process.wait() == 0


@pytest.fixture(scope="module")
def two_folders(tmp_path_factory):
    """An editor that watches files, takes only commands as actions, and was started in its first folder."""
    folders = [tmp_path_factory.mktemp(name) for name in ("first", "second")]
    with started(folders[0]) as editor:
        workspace = {"applyEdit": True, "didChangeWatchedFiles": {"dynamicRegistration": True}}
        listed = [{"uri": folder.as_uri(), "name": folder.name} for folder in folders]
        editor.ask("initialize", {"workspaceFolders": listed, "capabilities": {"workspace": workspace}})
        editor.send("initialized", {})
        assert watched(editor) == ["**/newsense.toml", "**/pyproject.toml"]
        yield editor, *folders


def watched(editor):
    [registration] = editor.asked("client/registerCapability")["registrations"]
    assert registration["method"] == "workspace/didChangeWatchedFiles"
    return [each["globPattern"] for each in registration["registerOptions"]["watchers"]]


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


@pytest.mark.parametrize(
    ("name", "language", "lines"),
    [
        ("README", "markdown", [2]),
        ("a.txt", "markdown", [2]),
        ("a.md", "plaintext", [2]),
        ("NOTES", "text", [0, 2]),
    ],
)
def test_the_language_tells_the_format_where_the_name_does_not(editor, name, language, lines):
    document = editor.open(name, f"<!-- {WRONG} -->\n\n{WRONG}", language)
    assert [each["range"]["start"]["line"] for each in editor.diagnostics(document)] == lines
    assert editor.actions(document, between(2, 3, 3))[0]["title"] == "意外 → 以外"
    editor.send("textDocument/didClose", {"textDocument": document})
    assert editor.diagnostics(document) == []


def test_an_old_version_in_a_diff_is_not_checked(editor):
    old = editor.open(f"git:{editor.folder}/a.md?ref=HEAD", WRONG)
    params = {"textDocument": {**old, "version": 2}, "contentChanges": [{"text": WRONG}]}
    editor.send("textDocument/didChange", params)
    editor.send(
        "textDocument/codeAction",
        {"textDocument": old, "range": between(0, 3, 5), "context": {"diagnostics": []}},
        id="old",
    )
    answer = editor.receive(
        lambda each: each.get("id") == "old" or "git:" in str(each) or "window/" in str(each)
    )
    assert answer["result"] == []


def test_each_workspace_folder_has_its_own_settings(two_folders):
    editor, first, second = two_folders
    (first / "newsense.toml").write_text('allow = ["意外"]', "utf-8")
    assert editor.diagnostics(editor.open("a.md", WRONG)) == []
    document = editor.open((second / "docs/a.md").as_uri(), WRONG)
    [diagnostic] = editor.diagnostics(document)
    command = editor.actions(document, diagnostic["range"])[-1]
    editor.send("textDocument/didClose", {"textDocument": document})
    editor.ask("workspace/executeCommand", command)
    assert (first / "newsense.toml").read_text("utf-8") == 'allow = ["意外"]'
    assert (second / "newsense.toml").read_text("utf-8") == 'allow = ["意外"]\n'
    for folder in (first, second):
        (folder / "newsense.toml").unlink()


def test_settings_and_their_baseline_are_watched(two_folders):
    editor, first, _second = two_folders
    document = editor.open("watched/README", WRONG)
    assert len(editor.diagnostics(document)) == 1
    (first / "watched").mkdir()
    (first / "watched/accepted").write_text("README: 関係者【意外】は立ち入り禁止です。", "utf-8")
    settings = first / "watched/newsense.toml"
    settings.write_text('baseline = "accepted"')
    editor.send("workspace/didChangeWatchedFiles", {"changes": [{"uri": settings.as_uri(), "type": 1}]})
    assert watched(editor) == ["**/accepted"]
    assert editor.diagnostics(document) == []


def test_an_editor_without_literals_fixes_by_a_command(two_folders):
    editor = two_folders[0]
    document = editor.open("fix.md", WRONG)
    command = editor.actions(document, between(0, 3, 5))[0]
    assert (command["title"], sorted(command)) == ("意外 → 以外", ["arguments", "command", "title"])
    editor.send("workspace/executeCommand", command, id="fix")
    changes = editor.asked("workspace/applyEdit")["edit"]["changes"]
    assert changes == {document["uri"]: [{"range": between(0, 3, 4), "newText": "以"}]}

    params = {"textDocument": {**document, "version": 2}, "contentChanges": [{"text": "別の文。"}]}
    editor.send("textDocument/didChange", params)
    editor.send("workspace/executeCommand", command, id="stale")
    assert "result" in editor.receive(lambda each: each.get("id") == "stale" or "applyEdit" in str(each))


def test_a_request_too_early_and_an_exit_without_shutdown_are_errors(tmp_path):
    with started(tmp_path) as editor:
        editor.send("shutdown", None, id="early")
        assert editor.receive(lambda message: True)["error"]["code"] == -32002
        editor.ask("initialize", {"capabilities": {}})
        editor.send("exit", None)
        assert editor.process.wait() == 1


def test_a_reference_is_kept_in_a_file_that_only_its_language_calls_markdown(editor):
    document = editor.open("site/README", f"[{WRONG}]\n\n[{WRONG}]: a.md\n")
    [action] = editor.actions(document, editor.diagnostics(document)[0]["range"])
    assert action["command"]["command"] == "newsense.allow"
