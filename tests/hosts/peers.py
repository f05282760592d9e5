"""A loopback replacement for the WebRTC network between Udonarium pages. The page's half is peer_link.js."""

from __future__ import annotations

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from playwright.sync_api import BrowserContext
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import ServerConnection, serve

_LINK = Path(__file__).with_name("peer_link.js")


@dataclass(frozen=True)
class Message:
    """One bus event that crossed the hub. `to` is None for a broadcast."""

    sender: str
    to: str | None
    name: str
    data: Any


@dataclass
class _Peer:
    socket: ServerConnection
    peer_id: str = ""
    user_id: str = ""
    links: set[str] = field(default_factory=set)

    def post(self, **frame: Any) -> None:
        # A page may close at any moment, and its own thread then tells the others.
        with suppress(ConnectionClosed):
            self.socket.send(json.dumps(frame))


class Hub:
    """Carries messages on threads of its own, so pages keep talking while a test is busy elsewhere."""

    def __init__(self) -> None:
        self._peers: dict[str, _Peer] = {}
        self._messages: list[Message] = []
        self._lock = threading.Lock()
        # Pictures travel between peers too, hence no size limit.
        self._server = serve(self._serve, "127.0.0.1", 0, max_size=None, compression=None, ping_interval=None)
        # Browsers do not count loopback as mixed content, so an https page may use this address too.
        self.url = f"ws://127.0.0.1:{self._server.socket.getsockname()[1]}"
        self._thread = threading.Thread(target=self._server.serve_forever, name="peer-hub", daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._server.shutdown()
        self._thread.join()
        with self._lock:
            peers = list(self._peers.values())
        for peer in peers:
            peer.socket.close()

    def attach(self, context: BrowserContext) -> None:
        """Make every page that this context opens from now on use the hub."""
        context.add_init_script(f"{_LINK.read_text(encoding='utf-8')}__testLink({json.dumps(self.url)});")

    @property
    def peer_ids(self) -> list[str]:
        with self._lock:
            return list(self._peers)

    @property
    def messages(self) -> list[Message]:
        """Everything sent so far, oldest first. A page with no connected peer sends nothing."""
        with self._lock:
            return list(self._messages)

    def seen_by(self, peer_id: str) -> list[Message]:
        """The others' broadcasts and what they addressed to this peer: what it could read by eavesdropping."""
        return [each for each in self.messages if each.sender != peer_id and each.to in (None, peer_id)]

    def inject(self, name: str, data: Any, *, sender: str, to: str | None = None) -> None:
        """Deliver a bus event to one page, or to all but the sender. As on the real network, `sender` is unchecked."""
        event = {"eventName": name, "data": data, "sendFrom": sender}
        with self._lock:
            targets = [to] if to else [peer_id for peer_id in self._peers if peer_id != sender]
            self._deliver(sender, to, [event], targets)

    def _serve(self, socket: ServerConnection) -> None:
        peer = _Peer(socket)
        try:
            with suppress(ConnectionClosed):
                for text in socket:
                    with self._lock:
                        self._handle(peer, json.loads(text))
        finally:
            with self._lock:
                if self._peers.get(peer.peer_id) is peer:
                    self._remove(peer)

    def _handle(self, peer: _Peer, frame: dict[str, Any]) -> None:
        match frame:
            case {"type": "open", "peerId": peer_id, "userId": user_id}:
                # A page that rejoins keeps its id, and its new socket can overtake the closing of the old one.
                if peer_id in self._peers:
                    self._remove(self._peers[peer_id])
                peer.peer_id, peer.user_id = peer_id, user_id
                self._peers[peer_id] = peer
                peer.post(type="opened")
            case {"type": "list"}:
                peer.post(type="listed", peerIds=list(self._peers))
            case {"type": "connect", "peerId": peer_id} if peer_id not in self._peers:
                peer.post(type="refused", peerId=peer_id)
            case {"type": "connect", "peerId": peer_id} if peer_id not in peer.links:
                for one, other in (peer, self._peers[peer_id]), (self._peers[peer_id], peer):
                    one.links.add(other.peer_id)
                    one.post(type="connected", peerId=other.peer_id, userId=other.user_id)
            case {"type": "disconnect", "peerId": peer_id} if peer_id in peer.links:
                self._unlink(peer, self._peers[peer_id])
            case {"type": "data", "to": to, "events": events}:
                self._deliver(peer.peer_id, to, events, [each for each in peer.links if to in (None, each)])

    def _deliver(self, sender: str, to: str | None, events: list[dict[str, Any]], targets: list[str]) -> None:
        self._messages += [Message(sender, to, event["eventName"], event.get("data")) for event in events]
        for target in targets:
            self._peers[target].post(type="data", events=events, **{"from": sender})

    def _unlink(self, leaver: _Peer, other: _Peer) -> None:
        leaver.links.remove(other.peer_id)
        other.links.remove(leaver.peer_id)
        other.post(type="disconnected", peerId=leaver.peer_id)

    def _remove(self, peer: _Peer) -> None:
        for peer_id in list(peer.links):
            self._unlink(peer, self._peers[peer_id])
        del self._peers[peer.peer_id]
