"""The language server: diagnostics, quick fixes and hover."""

import asyncio
import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method
from pygls.uris import to_fs_path

from ..errors import NewsenseError
from ..messages import _
from ..readers import Place, edits_for
from ..readers.references import References
from ..reports.records import Finding, SenseRecord, shown
from .allowing import allow
from .buffer import Buffer
from .open_file import OpenFile
from .settings import SettingsFinder

ALLOW_COMMAND = "newsense.allow"
# Long enough that a word is not flagged while it is still being typed.
_PAUSE_SECONDS = 0.3
# Editors' names of the languages that are not named by a suffix.
_SUFFIXES = {"latex": ".tex", "restructuredtext": ".rst", "quarto": ".qmd", "review": ".re"}


class _Protocol(LanguageServerProtocol):
    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> Any:
        # Only to our Buffer. pygls would first fit the changes, in place, to lines as it splits them.
        yield self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE], (params,), None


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
    def __init__(self, server: LanguageServer, new_finder: Callable[[], SettingsFinder]) -> None:
        self._server = server
        self._new_finder = new_finder
        self._documents: dict[str, _Document] = {}

    def opened(self, params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        # A buffer that has no file yet is read as its language, under the project's settings.
        suffix = _SUFFIXES.get(item.language_id, f".{item.language_id}")
        path = to_fs_path(item.uri) or self._folder_of(None) / f"untitled{suffix}"
        buffer = Buffer(item.text, self._server.workspace.position_codec.client_num_units)
        self._documents[item.uri] = _Document(OpenFile(Path(path)), buffer, item.version)
        self._check(item.uri)

    def changed(self, params: types.DidChangeTextDocumentParams) -> None:
        uri = params.text_document.uri
        document = self._documents[uri]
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

    def code_actions(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        uri = params.text_document.uri
        if (document := self._current(uri)) is None:
            return []
        start, end = map(document.buffer.place, (params.range.start, params.range.end))
        return [
            action
            for finding in document.file.findings
            if (place := finding.place)
            and (place.line, place.column) <= end
            and start <= (place.end_line, place.end_column)
            for action in _actions(uri, document, finding, self._references(document))
        ]

    def hover(self, params: types.HoverParams) -> types.Hover | None:
        document = self._current(params.text_document.uri)
        records = document.file.senses_at(*document.buffer.place(params.position)) if document else []
        records = [record for record in records if record.sense]
        if document is None or not records:
            return None
        # Not Markdown, since a taught sense's name is a user's text.
        content = types.MarkupContent(types.MarkupKind.PlainText, "\n\n".join(map(_described, records)))
        return types.Hover(content, document.range(records[-1].place))

    def allow(self, uri: str, phrase: str) -> None:
        path = self._documents[uri].file.path
        try:
            allow(phrase, self._new_finder().of(path), self._folder_of(path))
        except NewsenseError as error:
            self._server.window_show_message(types.ShowMessageParams(types.MessageType.Error, str(error)))
        self.check_all()

    def _current(self, uri: str) -> _Document | None:
        document = self._documents.get(uri)
        if document is not None and document.timer is not None:
            self._check(uri)
        return document

    def _references(self, document: _Document) -> References:
        unsaved = {each.file.path: each.buffer.text for each in self._documents.values()}
        return References(document.file.path, document.buffer.text, unsaved=unsaved)

    def _check(self, uri: str) -> None:
        document = self._documents[uri]
        document.stop_timer()
        try:
            document.file.check(document.buffer.text, self._new_finder())
            problem = document.file.problem
        except NewsenseError as error:
            problem = str(error)
        diagnostics = list(map(document.diagnostic, document.file.findings))
        if problem:  # Or text that was not checked would look clean.
            top = types.Range(types.Position(0, 0), types.Position(0, 0))
            diagnostics.append(
                types.Diagnostic(top, problem, types.DiagnosticSeverity.Error, source="newsense")
            )
        published = types.PublishDiagnosticsParams(uri, diagnostics, document.version)
        self._server.text_document_publish_diagnostics(published)

    def _folder_of(self, path: Path | None) -> Path:
        """The project that holds a file, or else its own folder."""
        workspace = self._server.workspace
        roots = [*(to_fs_path(folder.uri) for folder in workspace.folders.values()), workspace.root_path]
        folders = [Path(root) for root in roots if root]
        if path is None:
            return folders[0] if folders else Path.cwd()
        return next((folder for folder in path.parents if folder in folders), path.parent)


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
    heading = _("{sense} (confidence {confidence:.2f})").format(
        sense=record.sense, confidence=record.confidence
    )
    unusual = (
        _("{word} is unlike its known uses").format(word=record.place.text) if record.is_new_sense else ""
    )
    return "\n".join(filter(None, [heading, record.gloss, unusual]))


def serve(new_finder: Callable[[], SettingsFinder]) -> None:
    """Until the editor leaves. `new_finder` is called for each check, so that changed settings apply."""
    new_finder()  # A bad --config is refused at once.
    server = LanguageServer("newsense", version("spacy-newsense"), protocol_cls=_Protocol)
    session = _Session(server, new_finder)
    handlers: dict[str, Callable[..., object]] = {
        types.TEXT_DOCUMENT_DID_OPEN: session.opened,
        types.TEXT_DOCUMENT_DID_CHANGE: session.changed,
        types.TEXT_DOCUMENT_DID_CLOSE: session.closed,
        types.TEXT_DOCUMENT_DID_SAVE: session.check_all,
        types.WORKSPACE_DID_CHANGE_CONFIGURATION: session.check_all,
        types.WORKSPACE_DID_CHANGE_WATCHED_FILES: session.check_all,
        types.TEXT_DOCUMENT_CODE_ACTION: session.code_actions,
        types.TEXT_DOCUMENT_HOVER: session.hover,
    }
    # pygls sets attributes on a handler, which a bound method does not take.
    for method, handler in handlers.items():
        server.feature(method)(partial(handler))
    server.command(ALLOW_COMMAND)(lambda uri, phrase: session.allow(uri, phrase))
    # A copy, since pygls closes it.
    server.start_io(sys.stdin.buffer, os.fdopen(os.dup(sys.stdout.fileno()), "wb"))
