"""The Flask-SocketIO sidecar. `handlers.py` has the hooks, and `app.py` builds the app."""
