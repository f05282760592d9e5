"""Marshmallow schemas for all that crosses a boundary: commands in, replies out, stored state and files."""

# Goes up when a shim and a sidecar can no longer understand each other.
PROTOCOL = 1
