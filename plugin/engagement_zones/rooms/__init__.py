"""A live room: its users, one command at a time, deadlines, and where it is stored."""
