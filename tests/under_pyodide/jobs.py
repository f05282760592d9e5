"""The functions that the tests call under Pyodide. Their arguments and results are JSON."""

import json

from engagement_zones.engine.replay import Replay
from tests.support.crypto import PlayersEnd, relay_crypto


def run(request):
    name, arguments = json.loads(request)
    return json.dumps(globals()[name](*arguments))


def run_pytest(*files):
    # Imported here, because it takes seconds.
    import pytest

    # Pyodide cannot duplicate a file descriptor, which the default capture and the fault handler do.
    return pytest.main(["-q", "--capture=sys", "-p", "no:faulthandler", *files])


def planner_outlines(save, tokens):
    """Returns the outlines of the areas that the planner shades for these tokens."""
    replay = Replay()
    for command in {"do": "restore", "save": save}, {"do": "settings", "values": {"strict_move": True}}:
        assert replay.play(json.dumps(command))["ok"]
    panels = [
        replay.play(json.dumps({"do": "panel", "panel": "planner", "values": {"token": token}}))["result"]
        for token in tokens
    ]
    return [area["outline"] for panel in panels for area in panel.get("shapes", ()) if area["kind"] == "area"]


def routes_and_areas(cases):
    """Returns the routed move to each goal in each saved fight, with the area that the planner shades."""
    found = []
    for save, goals in cases:
        replay = Replay()
        commands = [{"do": "plan", "token": "a", "path": [goal], "route": True} for goal in goals]
        commands.append({"do": "panel", "panel": "planner", "values": {"token": "a", "route": True}})
        _, *plans, panel = (
            replay.play(json.dumps(each))["result"] for each in [{"do": "restore", "save": save}, *commands]
        )
        found.append([[plan["move"] for plan in plans], panel["shapes"][0]["outline"]])
    return found


def all_planner_outlines(fights):
    return [outline for save, tokens in fights for outline in planner_outlines(save, tokens)]


def answer_as_player(stored_key, players_key, salt, ciphertext):
    """Returns what an engine with this key shows of itself, and a player's encrypted answer to its message."""
    crypto = relay_crypto(stored_key)
    player = PlayersEnd(players_key, crypto.public_key, salt)
    return crypto.public_key, crypto.sign("部屋"), player.encrypt(f"Re: {player.decrypt(ciphertext)}")


def overflow_the_stack():
    json.loads("[" * 100_000)
