"""The messages and replies that cross the socket, as frozen dataclasses, and the code that reads and writes them."""

# Goes up when a shim and a sidecar can no longer understand each other.
PROTOCOL = 1
# See `View.revision`.
REVISION = 2
