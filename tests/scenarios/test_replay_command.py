"""Runs `engagement-zones replay` as a real process, with input in several encodings."""

import io
import json
import subprocess
import sys
import threading

import pytest

from engagement_zones.engine.replay import read_lines

REPLAY = [sys.executable, "-m", "engagement_zones", "replay"]
FIGHT = [
    '{"do": "settings", "values": {"enabled": true}}',
    '{"do": "token", "token": "a", "name": "アリス", "at": [0.5, 0]}',
    # 上 contains the byte of a line feed in UTF-16, and 表 the byte of a backslash in Shift_JIS.
    '{"do": "token", "token": "x", "name": "上表", "at": [0, 0], "npc": true}',
    '{"do": "declare", "token": "a", "target": "x"}',
]


def replies_to(file, content=None):
    run = subprocess.run([*REPLAY, file], input=content, capture_output=True, check=True, timeout=120)
    return [json.loads(line) for line in run.stdout.splitlines()]


def test_each_line_of_standard_input_is_answered_before_the_next_is_sent():
    with subprocess.Popen([*REPLAY, "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        # A reply that is not flushed must fail the test, not hang it.
        watchdog = threading.Timer(120, process.kill)
        watchdog.start()
        try:
            for line in FIGHT:
                process.stdin.write(line.encode() + b"\n")
                process.stdin.flush()
                assert json.loads(process.stdout.readline())["ok"]
        finally:
            watchdog.cancel()
    assert process.returncode == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it_is_played(tmp_path, encoding):
    file = tmp_path / "戦闘.jsonl"
    file.write_bytes("\r\n".join(FIGHT).encode(encoding))
    replies = replies_to(file)
    assert [reply["ok"] for reply in replies] == [True] * len(FIGHT)
    assert "アリスが上表と" in replies[-1]["effects"][-1]["text"]


@pytest.mark.parametrize("bom", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_every_form_of_unicode_gives_the_same_lines(encoding, bom):
    content = (bom + "\r\n\r\n".join(FIGHT)).encode(encoding)
    assert [line.strip() for line in read_lines(io.BytesIO(content))] == FIGHT


def test_shift_jis_gives_the_same_lines():
    assert [line.strip() for line in read_lines(io.BytesIO("\n".join(FIGHT).encode("cp932")))] == FIGHT


def test_a_malformed_line_gets_its_reply_and_the_run_goes_on():
    bad = [b"\0junk", b"{", b"[]", b"null", b'{"do": 1}', b'{"do": "\\ud800"}', b"\x81\xff\x81", b"9" * 5000]
    replies = replies_to("-", b"\n".join([*bad, *map(str.encode, FIGHT)]))
    assert [reply["error"]["code"] for reply in replies[: len(bad)]] == ["bad_command"] * len(bad)
    assert [reply["ok"] for reply in replies[len(bad) :]] == [True] * len(FIGHT)
