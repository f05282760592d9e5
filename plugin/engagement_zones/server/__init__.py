"""The Flask app: the hooks, who may connect, and the files that it serves."""
