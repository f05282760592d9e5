"""Who may connect. Any website that the GM visits can aim requests at loopback, so each is checked first."""

import ipaddress
import logging
from collections.abc import Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.wrappers import Request, Response

from ..locales import catalogue, language_for
from .packaging import extension_origin

log = logging.getLogger(__name__)

_MOST_LOGGED = 20


def normal_origin(text: str) -> str:
    """An origin as a browser sends it, from an address as a person pastes it. Raises ValueError."""
    address = urlsplit(text.strip().lower())
    if not address.scheme or not address.hostname or "*" in address.netloc:
        raise ValueError(text)
    default_port = {"http": 80, "https": 443}.get(address.scheme)
    return f"{address.scheme}://{address.netloc.removesuffix(f':{default_port}')}"


class Guard:
    def __init__(self, app: WSGIApplication, allowed_origins: Iterable[str]) -> None:
        self._app = app
        self._origins = {extension_origin(), *allowed_origins}
        self._names = {"localhost", *(urlsplit(origin).hostname for origin in allowed_origins)}
        self._logged: set[str] = set()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        host, origin = environ.get("HTTP_HOST", "").lower(), environ.get("HTTP_ORIGIN")
        if not self._is_own_name(host):
            return self._refusal(environ, "host", host)(environ, start_response)
        if origin is not None and origin.lower() not in {*self._origins, f"http://{host}", f"https://{host}"}:
            return self._refusal(environ, "origin", origin)(environ, start_response)
        # A script tag sends no Origin, and Socket.IO would answer it (JSONP). The shim itself is for any page to load.
        is_foreign = origin is None and environ.get("HTTP_SEC_FETCH_SITE") in ("cross-site", "same-site")
        if is_foreign and environ.get("PATH_INFO", "").startswith("/socket.io"):
            return self._refusal(environ, "script", "")(environ, start_response)
        return self._app(environ, start_response)

    def _is_own_name(self, host: str) -> bool:
        """A foreign name can be made to point here (DNS rebinding). A number cannot."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or bool(ipaddress.ip_address(name))
        except ValueError:
            return False

    def _refusal(self, environ: WSGIEnvironment, what: str, value: str) -> Response:
        language = language_for(Request(environ).accept_languages.best or "en")
        shown = ascii(value[:200])[1:-1]
        if shown not in self._logged and len(self._logged) < _MOST_LOGGED:
            self._logged.add(shown)
            log.warning("%s", catalogue("en")[f"guard.{what}"].format(value=shown))
        # A refused page cannot read why its WebSocket failed, but it may read this.
        headers = {"Access-Control-Allow-Origin": "*", "X-Content-Type-Options": "nosniff"}
        return Response(catalogue(language)[f"guard.{what}"].format(value=shown), 403, headers, mimetype="text/plain")
