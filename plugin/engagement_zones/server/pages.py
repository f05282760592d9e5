"""What the sidecar serves over plain HTTP."""

import re
from collections.abc import Callable
from pathlib import Path

from flask import Blueprint, Response, abort, request, send_from_directory

from ..locales import catalogue, language_for
from ..rooms.directory import Directory
from ..rooms.room import is_passing
from ..rules.refusal import Refusal
from .packaging import ASSETS, zipped

# Relative, so that it holds under a proxy's path prefix.
_SHIM_TAG = b'<script src="shim.js"></script>'
# An Angular service worker would find the changed index.html corrupt. Without its list, it stands down.
_WITHHELD = {"ngsw.json"}


def pages(directory: Directory, host_dir: Path | None, trouble: Callable[[], str | None]) -> Blueprint:
    routes = Blueprint("pages", __name__)

    @routes.get("/healthz")
    def healthz() -> Response:
        return _text(why, 503) if (why := trouble()) else _text("ok")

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
        return Response(zipped("extension"), mimetype="application/zip", headers=headers)

    @routes.get("/gm/<room>/<code>")
    def claim(room: str, code: str) -> Response:
        words = catalogue(language_for(request.accept_languages.best or "en"))
        try:
            redeemed = directory.room(room).redeem(code)
        except Refusal as refusal:
            if is_passing(refusal):
                return _text(words["claim.later"], 503)
            redeemed = False
        return _text(words["claim.done"]) if redeemed else _text(words["claim.spent"], 404)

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
        if not host_dir or name in _WITHHELD:
            abort(404)
        # Windows' registry may call a script plain text, and browsers then refuse to run it as a module.
        return send_from_directory(host_dir, name, mimetype="text/javascript" if name.endswith(".js") else None)

    return routes


def _text(text: str, status: int = 200) -> Response:
    return Response(text, status, mimetype="text/plain")
