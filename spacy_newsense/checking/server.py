"""The language server: diagnostics, quick fixes and hover."""

import asyncio
import os
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import cast

from lsprotocol import types
from pygls.capabilities import get_capability
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path, uri_scheme

from ..errors import NewsenseError
from ..messages import _
from ..readers import Place, edits_for
from ..readers.formats import SUFFIXES
from ..readers.opening import format_suffix
from ..readers.references import References
from ..reports.records import Finding, SenseRecord, shown
from .allowing import allow
from .buffer import Buffer
from .open_file import OpenFile
from .protocol import Protocol
from .settings import OWN_FILE, SHARED_FILE, SettingsFinder, absolute

ALLOW_COMMAND, FIX_COMMAND = "newsense.allow", "newsense.fix"
# Long enough that a word is not flagged while it is still being typed.
_PAUSE_SECONDS = 0.3
# Editors' names of the languages that are not named by a suffix.
_SUFFIXES = {
    "gettext": ".po",
    "latex": ".tex",
    "plaintex": ".tex",
    "quarto": ".qmd",
    "restructuredtext": ".rst",
    "review": ".re",
}
_MARKUP_SUFFIXES = SUFFIXES - {".txt", ".text"}
# Text that the user is writing. Other schemes, such as `git:`, show what cannot be changed.
_SCHEMES = {"file", "untitled", "buffer", "inmemory", "vscode-notebook-cell"}
_GLOB_MARK = re.compile(r"[][{}*]")


@dataclass
class _Document:
    file: OpenFile
    buffer: Buffer
    version: int
    timer: asyncio.TimerHandle | None = None  # Set while the text is newer than the findings.

    def stop_timer(self) -> None:
        if self.timer is not None:
            self.timer.cancel()
        self.timer = None

    def range(self, place: Place) -> types.Range:
        position = self.buffer.position
        return types.Range(position(place.line, place.column), position(place.end_line, place.end_column))

    def diagnostic(self, finding: Finding) -> types.Diagnostic:
        severity = (
            types.DiagnosticSeverity.Warning if finding.is_typo else types.DiagnosticSeverity.Information
        )
        return types.Diagnostic(
            self.range(finding.place), finding.message, severity, code=finding.rule.id, source="newsense"
        )


class _Session:
    def __init__(self, server: LanguageServer, new_finder: Callable[..., SettingsFinder]) -> None:
        self._server = server
        self._new_finder = new_finder
        self._documents: dict[str, _Document] = {}
        self._watched: set[Path] = set()

    def initialized(self, params: object) -> None:
        self._watch(f"**/{OWN_FILE}", f"**/{SHARED_FILE}")

    def opened(self, params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        if uri_scheme(item.uri) not in _SCHEMES:
            return
        path, suffix = self._path_of(item.uri), _SUFFIXES.get(item.language_id, f".{item.language_id}")
        if not to_fs_path(item.uri):
            file = OpenFile(path.parent / f"{path.name}{suffix}")
        elif suffix in _MARKUP_SUFFIXES and format_suffix(path.name) not in _MARKUP_SUFFIXES:
            file = OpenFile(path, suffix)
        else:  # A suffix says more: to an editor, MDX may be just Markdown, and Re:VIEW plain text.
            file = OpenFile(path)
        buffer = Buffer(item.text, self._server.workspace.position_codec.client_num_units)
        self._documents[item.uri] = _Document(file, buffer, item.version)
        self._check(item.uri)

    def changed(self, params: types.DidChangeTextDocumentParams) -> None:
        uri = params.text_document.uri
        if (document := self._documents.get(uri)) is None:
            return
        for change in params.content_changes:
            document.buffer = document.buffer.changed(change)
        document.version = params.text_document.version
        document.stop_timer()
        document.timer = asyncio.get_running_loop().call_later(_PAUSE_SECONDS, self._check, uri)

    def closed(self, params: types.DidCloseTextDocumentParams) -> None:
        uri = params.text_document.uri
        if document := self._documents.pop(uri, None):
            document.stop_timer()
        self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def check_all(self, params: object = None) -> None:
        """After anything that may have changed the settings or the baseline."""
        for uri in self._documents:
            self._check(uri)

    def code_actions(self, params: types.CodeActionParams) -> list[types.CodeAction] | list[types.Command]:
        uri, kinds = params.text_document.uri, params.context.only
        is_wanted = not kinds or any(kind in ("", types.CodeActionKind.QuickFix) for kind in kinds)
        if not is_wanted or (document := self._current(uri)) is None:
            return []
        start, end = map(document.buffer.place, (params.range.start, params.range.end))
        actions = [
            action
            for finding in document.file.findings
            if (place := finding.place)
            and (place.line, place.column) <= end
            and start <= (place.end_line, place.end_column)
            for action in _actions(uri, document, finding, self._references(document))
        ]
        if self._client_has("text_document.code_action.code_action_literal_support"):
            return actions
        # Such a client takes only commands, so a fix comes back to us, and we ask for its edit.
        return [
            action.command
            or types.Command(
                title=action.title, command=FIX_COMMAND, arguments=[uri, document.version, action.edit]
            )
            for action in actions
            if action.command or self._client_has("workspace.apply_edit")
        ]

    def fix(self, uri: str, version: int, edit: types.WorkspaceEdit) -> None:
        document = self._documents.get(uri)
        if document is not None and document.version == version:  # Or the edit's places may have moved.
            self._server.workspace_apply_edit(types.ApplyWorkspaceEditParams(edit))

    def hover(self, params: types.HoverParams) -> types.Hover | None:
        document = self._current(params.text_document.uri)
        records = document.file.senses_at(*document.buffer.place(params.position)) if document else []
        records = [record for record in records if record.use.sense]
        if document is None or not records:
            return None
        # Not Markdown, since a taught sense's name is a user's text.
        content = types.MarkupContent(types.MarkupKind.PlainText, "\n\n".join(map(_described, records)))
        return types.Hover(content, document.range(records[-1].place))

    def allow(self, uri: str, phrase: str) -> None:
        path = self._path_of(uri)
        try:
            allow(phrase, self._finder(path).of(path), self._folder_of(path) or path.parent)
        except NewsenseError as error:
            self._server.window_show_message(types.ShowMessageParams(types.MessageType.Error, str(error)))
        self.check_all()

    def _current(self, uri: str) -> _Document | None:
        document = self._documents.get(uri)
        if document is not None and document.timer is not None:
            self._check(uri)
        return document

    def _references(self, document: _Document) -> References:
        unsaved = {Path(each.file.name): each.buffer.text for each in self._documents.values()}
        return References(Path(document.file.name), document.buffer.text, unsaved=unsaved)

    def _check(self, uri: str) -> None:
        document = self._documents[uri]
        document.stop_timer()
        try:
            finder = self._finder(document.file.path)
            settings = finder.of(document.file.path)
            for file in filter(None, (settings.file, settings.baseline)):
                self._watch_file(absolute(file))
            document.file.check(document.buffer.text, finder)
            problem = document.file.problem
        except NewsenseError as error:
            document.file.findings, problem = [], str(error)
        diagnostics = list(map(document.diagnostic, document.file.findings))
        if problem:  # Or text that was not checked would look clean.
            top = types.Range(types.Position(0, 0), types.Position(0, 0))
            diagnostics.append(
                types.Diagnostic(top, problem, types.DiagnosticSeverity.Error, source="newsense")
            )
        published = types.PublishDiagnosticsParams(uri, diagnostics, document.version)
        self._server.text_document_publish_diagnostics(published)

    def _path_of(self, uri: str) -> Path:
        """A buffer that has no file yet belongs to the first folder."""
        return Path(to_fs_path(uri) or next(iter(self._folders()), Path.cwd()) / "untitled")

    def _finder(self, path: Path) -> SettingsFinder:
        """As `check` would find settings from the file's own workspace folder, wherever we were started."""
        return self._new_finder(home=self._folder_of(path))

    def _folder_of(self, path: Path) -> Path | None:
        folders = self._folders()
        return next((folder for folder in path.parents if folder in folders), None)

    def _folders(self) -> list[Path]:
        workspace = self._server.workspace
        roots = [*(to_fs_path(folder.uri) for folder in workspace.folders.values()), workspace.root_path]
        return [Path(root) for root in roots if root]

    def _watch_file(self, file: Path) -> None:
        if file in self._watched:
            return
        self._watched.add(file)
        name = _GLOB_MARK.sub("?", file.name)
        # Only a pattern with a base reaches outside the workspace.
        if self._client_has("workspace.did_change_watched_files.relative_pattern_support"):
            self._watch(types.RelativePattern(file.parent.as_uri(), name))
        elif name not in (OWN_FILE, SHARED_FILE):
            self._watch(f"**/{name}")

    def _watch(self, *patterns: types.GlobPattern) -> None:
        """A client tells of changes on disk only if it is asked to."""
        if self._client_has("workspace.did_change_watched_files.dynamic_registration"):
            options = types.DidChangeWatchedFilesRegistrationOptions(
                list(map(types.FileSystemWatcher, patterns))
            )
            method = types.WORKSPACE_DID_CHANGE_WATCHED_FILES
            registration = types.Registration(f"newsense-{len(self._watched)}", method, options)
            self._server.client_register_capability(types.RegistrationParams([registration]))

    def _client_has(self, capability: str) -> bool:
        return bool(get_capability(self._server.client_capabilities, capability))


def _actions(
    uri: str, document: _Document, finding: Finding, references: References
) -> Iterator[types.CodeAction]:
    about, position = [document.diagnostic(finding)], document.buffer.position
    for rank, suggestion in enumerate(finding.suggestions):
        edits = edits_for(finding.passage, finding.start, finding.end, suggestion)
        if edits and not references.refusal(finding.passage, edits):
            changes = [
                types.TextEdit(
                    types.Range(position(edit.line, edit.column), position(edit.line, edit.end_column)),
                    edit.new,
                )
                for edit in edits
            ]
            yield types.CodeAction(
                f"{finding.place.text} → {shown(suggestion)}",
                types.CodeActionKind.QuickFix,
                about,
                is_preferred=rank == 0,
                edit=types.WorkspaceEdit({uri: changes}),
            )
    title = _("Allow {phrase}").format(phrase=finding.phrase)
    command = types.Command(title=title, command=ALLOW_COMMAND, arguments=[uri, finding.phrase])
    yield types.CodeAction(title, types.CodeActionKind.QuickFix, about, command=command)


def _described(record: SenseRecord) -> str:
    values = record.values()
    heading = _("{sense} (confidence {confidence:.2f})").format_map(values)
    unusual = (
        _("{word} is unlike its known uses").format(word=record.place.text) if record.use.is_new_sense else ""
    )
    return "\n".join(filter(None, [heading, values["gloss"], unusual]))


def serve(new_finder: Callable[..., SettingsFinder]) -> bool:
    """Until the editor leaves. Returns whether it asked for a shutdown first.

    `new_finder` is called for each check, so that changed settings apply.
    """
    new_finder()  # A bad --config is refused at once.
    server = LanguageServer("newsense", version("spacy-newsense"), protocol_cls=Protocol)
    session = _Session(server, new_finder)
    handlers: dict[str, Callable[..., object]] = {
        types.INITIALIZED: session.initialized,
        types.TEXT_DOCUMENT_DID_OPEN: session.opened,
        types.TEXT_DOCUMENT_DID_CHANGE: session.changed,
        types.TEXT_DOCUMENT_DID_CLOSE: session.closed,
        types.TEXT_DOCUMENT_DID_SAVE: session.check_all,
        types.WORKSPACE_DID_CHANGE_CONFIGURATION: session.check_all,
        types.WORKSPACE_DID_CHANGE_WATCHED_FILES: session.check_all,
        types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: session.check_all,
        types.TEXT_DOCUMENT_CODE_ACTION: session.code_actions,
        types.TEXT_DOCUMENT_HOVER: session.hover,
    }
    # pygls sets attributes on a handler, which a bound method does not take.
    for method, handler in handlers.items():
        server.feature(method)(partial(handler))
    server.command(ALLOW_COMMAND)(lambda uri, phrase: session.allow(uri, phrase))

    @server.command(FIX_COMMAND)
    def fix(uri: str, version: int, edit: types.WorkspaceEdit) -> None:
        session.fix(uri, version, edit)

    # A copy, since pygls closes it.
    server.start_io(sys.stdin.buffer, os.fdopen(os.dup(sys.stdout.fileno()), "wb"))
    return cast(Protocol, server.protocol).is_shut_down
