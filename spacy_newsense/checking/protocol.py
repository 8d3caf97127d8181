"""Where we need the Language Server Protocol kept more closely than pygls keeps it."""

from typing import Any

from lsprotocol import types
from pygls.protocol import LanguageServerProtocol, lsp_method


class Protocol(LanguageServerProtocol):
    @property
    def is_shut_down(self) -> bool:
        return self._shutdown

    def handle_message(self, message: Any) -> None:
        """Before `initialize` and after `shutdown`, a request gets an error and a notification is dropped."""
        method, codes = getattr(message, "method", None), types.ErrorCodes
        if self._shutdown and method != types.EXIT:
            error = types.ResponseError(codes.InvalidRequest, "The server is shut down.")
        elif self._workspace is None and method not in (types.INITIALIZE, types.EXIT):
            error = types.ResponseError(codes.ServerNotInitialized, "The server is not initialized.")
        else:
            return super().handle_message(message)
        if method is not None and hasattr(message, "id"):
            self._send_response(message.id, error=error)

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> Any:
        # Only to our Buffer. pygls would first fit the changes, in place, to lines as it splits them.
        yield self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE], (params,), None
