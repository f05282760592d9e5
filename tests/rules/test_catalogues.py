"""The translation catalogues are complete, and a Japanese user gets no English message.

A missing message would otherwise show only when it is needed, so the source is searched for every key.
"""

import ast
import re
from pathlib import Path

import pytest

import engagement_zones
from engagement_zones.commands.base import COMMANDS
from engagement_zones.i18n.translator import LANGUAGES, translate
from engagement_zones.rules.errors import ErrorCode
from engagement_zones.rules.limits import LIMITS
from engagement_zones.rules.settings import SETTING_TYPES
from tests.server.example_commands import EXAMPLES
from tests.support.catalogues import messages, placeholders

from .files import decode_save, encode_save, sample_fight, to_base64
from .game import Game

SOURCE = [ast.parse(file.read_text("utf-8")) for file in Path(engagement_zones.__file__).parent.rglob("*.py")]


def calls(*names):
    """Yields the positional arguments and the keyword names of each call to these functions. None stands for `**`."""
    for node in (node for tree in SOURCE for node in ast.walk(tree)):
        if isinstance(node, ast.Call) and getattr(node.func, "id", getattr(node.func, "attr", "")) in names:
            yield node.args, {keyword.arg for keyword in node.keywords}


def constants(node):
    """Returns the literal values that an argument can have."""
    if isinstance(node, ast.IfExp):
        return constants(node.body) + constants(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) else []


@pytest.fixture(scope="module")
def used_keys():
    """Each message key in the source, with the names of the values that are passed with it."""
    found = [(f"error-over_limit.{limit}", {"limit", "maximum"}) for limit in LIMITS]
    for arguments, values in calls("Refusal"):
        key = f"error-{ErrorCode[arguments[0].attr]}"
        variants = constants(arguments[1]) if arguments[1:] else [None]
        found += [(f"{key}.{variant}" if variant else key, values) for variant in variants]
    for arguments, values in calls("StorageError"):
        found += [(f"error-storage.{reason}", values) for reason in constants(arguments[0])]
    for arguments, values in calls("phrase", "say", "TranslatableError"):
        found += [(key, values) for key in constants(arguments[0])]
    for node in (node for tree in SOURCE for node in ast.walk(tree)):
        if isinstance(node, ast.Constant) and re.fullmatch(r"invalid-\w+", str(node.value)):
            found.append((node.value, {None}))
    return found


def test_the_catalogues_have_the_same_keys_and_placeholders():
    first, *others = map(placeholders, LANGUAGES)
    assert others == [first] * len(others)


def test_a_vocabulary_replaces_whole_messages_and_keeps_their_placeholders():
    replacing = placeholders("ja", "vocabularies")
    ids = {key.partition(".")[0] for key in replacing}
    assert replacing == {key: names for key, names in placeholders("ja").items() if key.partition(".")[0] in ids}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_key_in_the_source_exists_and_is_given_its_values(language, used_keys):
    needed = placeholders(language)
    # These keys show that the search finds each way in which the source names a message.
    samples = {"error-too_far.member", "cause-not_whole", "chat-leave_restrained", "invalid-list"}
    assert samples <= dict(used_keys).keys()
    assert [key for key, given in used_keys if key not in needed or not (None in given or needed[key] <= given)] == []


def test_every_error_code_and_every_setting_has_a_message():
    ids = {key.partition(".")[0] for key in messages("ja")}
    assert {f"error-{code}" for code in ErrorCode} <= ids
    assert {f"setting-{key}" for key in SETTING_TYPES} <= messages("ja").keys()


def test_english_has_singular_and_plural_forms():
    texts = [translate("en", "console-copied", {"rooms": rooms}) for rooms in (1, 2000)]
    assert texts == ["Copied 1 room.", "Copied 2000 rooms."]


def test_a_value_that_looks_like_a_placeholder_stays_text():
    assert translate("en", "menu-grab", {"target": "{ $token }"}) == "Grab { $token }"


def test_a_very_long_value_is_shortened_in_the_middle_and_the_message_keeps_its_cause():
    message = Game().refusal("settings", values={"size_table": f"4:{'x' * 19_000}"}, language="en")["message"]
    assert message.startswith('Size table, row 1 "4:xxx')
    assert message.endswith('xxx" is not a number.')
    assert "x…x" in message


def is_english(message):
    """Looks for two Latin words in a row, since a Japanese message may quote a single key or value."""
    return re.search(r"[A-Za-z]{2,} [a-z]{2,}", message)


def test_no_message_about_a_wrong_key_is_in_english_for_a_japanese_user():
    game, refused = Game(), 0
    for do in COMMANDS["replay"]:
        keys = EXAMPLES[do]
        wrong = [{**keys, "extra": 1}, *({name: keys[name] for name in keys if name != omitted} for omitted in keys)]
        wrong += [
            {**keys, key: value} for key in keys for value in (None, True, -1, 0.5, "", "x", [], [None], {}, [[]])
        ]
        for message in wrong:
            error = game.fork().send(do, **message).get("error")
            refused += bool(error)
            assert not (error and is_english(error["message"])), (do, message, error)
    assert refused > 500


def test_no_message_about_a_wrong_file_is_in_english_for_a_japanese_user():
    game, save = Game(), decode_save(sample_fight().do("save")["save"])
    files = [b"", b"{", b"[]", b"\x81\xff", b'{"format": 1}', b"[" * 100_000, b'{"format": NaN}']
    errors = [game.refusal("import_settings", file=file) for file in ("*", "A", *map(to_base64, files))]
    saves = ["x", "ez1:", "ez1:A", encode_save([]), encode_save({}), *(encode_save(save | {key: [[]]}) for key in save)]
    errors += [game.refusal("restore", save=each) for each in saves]
    errors += [game.replay.play(line)["error"] for line in ("{", "9" * 5000, "[]")]
    assert [error["message"] for error in errors if is_english(error["message"])] == []
