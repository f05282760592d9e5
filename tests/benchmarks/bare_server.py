"""The baseline of the benchmarks: a Flask-SocketIO server that only acknowledges and broadcasts.

It uses the sidecar's own listener and options. The results call it the "floor".
"""

from gevent import monkey


def main():
    monkey.patch_all()
    from flask import Flask
    from flask_socketio import SocketIO, emit, join_room

    from engagement_zones.server import listener
    from engagement_zones.server.transport import SOCKET_OPTIONS

    app = Flask(__name__)
    socketio = SocketIO(app, **SOCKET_OPTIONS)

    @socketio.on("enter")
    def on_enter(message):
        join_room(message["room"])
        return {"ok": True}

    @socketio.on("onTokenDrop")
    def on_token_drop(message):
        emit("update", {"token": message["token"], "at": message["at"]}, to=message["room"])
        return {"ok": True}

    @socketio.on("echo")
    def on_echo(message):
        return {"ok": True}

    with listener.listen("127.0.0.1", 0) as socket:
        server = listener.create_server(socket, app)
        server.start()
        print(socket.getsockname()[1], flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
