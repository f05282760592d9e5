"""Runs rooms: sessions, presence, transactions, table sync and updates.

It knows no transport, database or cryptography library. Whoever runs it builds an `Engine` from a store, a publisher
and a `RelayCrypto`, and passes each page's messages to a `Connection`.
"""

# Importing these registers every command.
from .. import commands  # noqa: F401
from ..chat_commands import command  # noqa: F401
from ..views import mirror, questions, wall_menu  # noqa: F401
