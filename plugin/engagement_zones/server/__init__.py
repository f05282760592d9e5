"""The Flask-SocketIO sidecar. `handlers.py` has the hooks, `routes.py` the HTTP routes, and `app.py` builds the app."""
