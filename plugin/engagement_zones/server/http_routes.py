"""The sidecar's HTTP routes. docs/command-line.md lists them."""

import re
from collections.abc import Callable
from pathlib import Path

from flask import Blueprint, Response, abort, request, send_from_directory

from ..engine import gm_recovery
from ..engine.directory import Directory
from ..i18n.translator import language_for, translate
from ..rules.errors import Refusal
from ..storage.errors import StorageError
from .packaging import ASSETS, extension_zip

# Relative, so that it also works under a proxy's path prefix.
_SHIM_TAG = b'<script src="shim.js"></script>'
# An Angular service worker would find the changed index.html corrupt. Without this file, it disables itself.
_NOT_SERVED = {"ngsw.json"}


def create_routes(directory: Directory, host_dir: Path | None, health_problem: Callable[[], str | None]) -> Blueprint:
    """Returns the routes. `health_problem` says why the sidecar is unhealthy, or returns None."""
    routes = Blueprint("routes", __name__)

    @routes.get("/healthz")
    def healthz() -> Response:
        problem = health_problem()
        return _text(problem, 503) if problem else _text("ok")

    @routes.get("/shim.js")
    @routes.get("/practice.js")
    def bundle() -> Response:
        return send_from_directory(ASSETS, request.path.lstrip("/"), mimetype="text/javascript")

    @routes.get("/practice")
    def practice() -> Response:
        return send_from_directory(ASSETS, "practice.html")

    @routes.get("/extension.zip")
    def extension() -> Response:
        headers = {"Content-Disposition": "attachment; filename=engagement-zones-extension.zip"}
        return Response(extension_zip(), mimetype="application/zip", headers=headers)

    @routes.get("/gm/<room>/<code>")
    def recover_gm(room: str, code: str) -> Response:
        language = language_for(request.accept_languages.best or "en")
        try:
            is_redeemed = gm_recovery.redeem(directory.room(room), code)
        except Refusal:
            is_redeemed = False
        except StorageError as error:
            if error.is_transient:
                return _text(translate(language, "recovery-later"), 503)
            is_redeemed = False
        if not is_redeemed:
            return _text(translate(language, "recovery-invalid"), 404)
        return _text(translate(language, "recovery-done"))

    @routes.get("/")
    @routes.get("/index.html")
    def index() -> Response:
        if not host_dir:
            return practice()
        page = (host_dir / "index.html").read_bytes()
        head_end = re.search(rb"</head\s*>", page, re.IGNORECASE)
        cut = head_end.start() if head_end else len(page)
        return Response(
            page[:cut] + _SHIM_TAG + page[cut:], mimetype="text/html", headers={"Cache-Control": "no-cache"}
        )

    @routes.get("/<path:name>")
    def host_file(name: str) -> Response:
        if not host_dir or name in _NOT_SERVED:
            abort(404)
        # Windows' registry may call a script plain text, and browsers then refuse to run it as a module.
        return send_from_directory(host_dir, name, mimetype="text/javascript" if name.endswith(".js") else None)

    return routes


def _text(text: str, status: int = 200) -> Response:
    return Response(text, status, mimetype="text/plain")
