"""Keeps rooms: the stored format and its migrations, and stores in memory, SQLite and Redis.

A store holds each room as a version number and named parts of JSON. `room_codec` turns those into a `RoomState`.
"""
