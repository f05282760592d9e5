"""The floor: a bare Flask-SocketIO server, with the sidecar's own listener and options, that does no work."""

from gevent import monkey


def main():
    monkey.patch_all()
    from flask import Flask
    from flask_socketio import SocketIO

    from engagement_zones.server import listener
    from engagement_zones.server.transport import SOCKET_OPTIONS

    app = Flask(__name__)
    io = SocketIO(app, **SOCKET_OPTIONS).server

    def enter(sid, message):
        io.enter_room(sid, message["room"])
        return {"ok": True}

    def tell_all(sid, message):
        io.emit("update", {"token": message["token"], "at": message["at"]}, to=message["room"])
        return {"ok": True}

    # As the sidecar's hooks are: on the Socket.IO server itself, with no request context to build.
    io.on("enter", enter)
    io.on("onTokenDrop", tell_all)
    io.on("echo", lambda sid, message: {"ok": True})
    with listener.listen("127.0.0.1", 0) as socket:
        server = listener.server(socket, app)
        server.start()
        print(socket.getsockname()[1], flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
