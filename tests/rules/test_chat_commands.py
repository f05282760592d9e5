"""Lines of chat as commands (C1 to C4), beyond the shared scenarios."""

import re

import pytest

from engagement_zones.chat_commands import words
from engagement_zones.i18n.translator import LANGUAGES
from engagement_zones.rules.text_parsing import normalize, split_rows
from tests.support.catalogues import messages

from .game import Game


@pytest.fixture
def game():
    """The guest ミナ owns 戦士, who stands next to オーク."""
    game = Game(strict_move=True, interrupts=True)
    game.add("a", (0, 0), name="戦士", sheet={"移動": 10}).add("x", (0.5, 0), name="オーク", sheet={"移動": 20})
    says(game, "!自分のコマ 戦士")
    return game


def send(game, text, **keys):
    return game.send("chat_command", text=text, **{"guest": "ミナ", **keys})


def chat_of(reply):
    return [(effect.get("to"), effect["text"]) for effect in reply.get("effects", ()) if effect["type"] == "chat"]


def says(game, text, **keys):
    """Types a line that must be understood and accepted, and returns the answer."""
    reply = send(game, text, **keys)
    assert reply.get("result") == {"understood": True}, reply
    return "\n".join(text for _, text in chat_of(reply))


def refused(game, text, **keys):
    """Types a line that must be refused and change nothing. Returns the code and the answer."""
    before, reply = game.fight, send(game, text, **keys)
    ((_, answer),) = chat_of(reply)
    assert game.fight == before
    return reply["error"]["code"], answer


@pytest.mark.parametrize(
    "text",
    [
        *("!交戦", " ！ 交戦　オーク ", "!交戦オーク", "!交戦 ｵｰｸ", "!交戦する 「オーク」", "!ENGAGE オ"),
        *("！ｅｎｇａｇｅ", "!交戦 オーク\nいくぞ", "!交戦 オ\u2060ーク", "！交戦。", "!engage!"),
    ],
)
def test_a_command_is_read_as_people_type_it(game, text):
    assert says(game, text) == "◆戦士がオークと交戦しました。"


@pytest.mark.parametrize(
    "text", ["", "!", "！！", "!\n交戦", "!roll 2d6", "!交戦中だ", "!状況説明", "!engaged", "さあ!交戦"]
)
def test_any_other_line_changes_nothing_and_gets_no_answer(game, text):
    before = game.fight
    assert send(game, text, guest="ほかの人") == {"ok": True, "result": {"understood": False}, "effects": []}
    assert game.fight == before


def test_no_spelling_belongs_to_two_words():
    texts = [text for language in LANGUAGES for key, text in messages(language).items() if key.startswith("command-")]
    spellings = [normalize(each) for text in texts for each in split_rows(text)]
    assert sorted(spellings) == sorted(words.by_spelling("manual"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_command_in_the_help_is_answered_in_chat_even_if_it_is_refused(game, language):
    commands = re.findall(r"^・(![^\s：:]+)", says(game, "!help", language=language), re.MULTILINE)
    assert len(commands) == len(words.WORDS) - 1
    for command in commands:
        for text in command, f"{command} オーク", f"{command} 2", f"{command} {'9' * 5000}":
            assert chat_of(send(game.fork(), text, language=language)), text


def test_a_name_is_matched_whole_before_it_is_matched_by_its_beginning(game):
    for token, name in ("x1", "狼"), ("x2", "狼"), ("x3", "狼男"), ("x4", "狼2"):
        game.add(token, (5, int(token[1])), name=name)
    for typed, label in (
        ("狼①", "狼①"),
        ("狼１", "狼①"),
        ("狼 1", "狼①"),
        ("狼②", "狼②"),
        ("狼2", "狼2"),
        ("狼男", "狼男"),
    ):
        assert f"戦士から{label}まで" in says(game, f"!射線 {typed}")
    code, answer = refused(game, "!射線 狼")
    assert (code, "狼①、狼②。" in answer) == ("which_token", True)
    assert refused(game, "!射線 竜")[0] == "unknown_token"


def test_engaging_with_no_name_needs_exactly_one_enemy_in_reach(game):
    game.do("settings", values={"strict_move": False})
    game.add("y", (0, 0.5), name="狼")
    assert refused(game, "!交戦")[0] == "which_token"
    game.add("x", (5, 0)).add("y", (0, 3))
    assert refused(game, "!交戦") == ("too_far", "◆狼まで3mあります。1m以内に近づいてください。")


def test_the_subject_is_the_speaker_or_the_only_token_of_the_typist(game):
    game.add("b", (0, 0.5), name="僧侶")
    assert refused(game, "!交戦", guest="ほかの人")[0] == "which_token"
    says(game, "!自分のコマ", token="b")
    code, answer = refused(game, "!交戦")
    assert (code, "戦士、僧侶" in answer) == ("which_token", True)
    assert "僧侶がオークと" in says(game, "!交戦", token="b")


def test_a_claimed_token_is_refused_to_others_and_a_guests_name_counts_in_any_width(game):
    code, answer = refused(game, "!自分のコマ 戦士", guest="ほかの人")
    assert (code, "ほかの人のコマです" in answer) == ("not_allowed", True)
    assert "あなたのコマ：戦士" in says(game, "!状況", guest=" ﾐﾅ")


def test_holds_and_rides(game):
    game.add("b", (0, 0.5), name="馬")
    assert says(game, "!乗る 馬") == "◆戦士が馬に乗りました。"
    assert says(game, "!降りる") == "◆戦士が降りました。"
    assert says(game, "!降りる") == "◆もうそのとおりになっています。"
    says(game, "!つかむ オーク")
    assert says(game, "!放す") == "◆戦士がオークを放しました。"
    game.do("grab", token="x", target="a")
    assert says(game, "!放す") == "◆オークが戦士を放しました。"
    assert refused(game, "!放す")[0] == "not_held"


@pytest.mark.parametrize(
    ("text", "stops_at"), [("!割り込む", 0), ("!割り込む ９ｍ", -1), ("!割り込む9", -1), ("!割り込まない", None)]
)
def test_a_guest_is_asked_privately_has_time_to_type_and_answers(game, text, stops_at):
    game.add("x", (-10, 6))
    reply = game.send("move", token="x", path=[[10, 6]])
    question = "◆オークの移動に、戦士で割り込めます（2m〜18m進んだ所）。45秒以内に「!割り込む」か「!割り込まない」"
    assert chat_of(reply) == [("ミナ", question)]
    game.do("tick", seconds=44)
    assert refused(game, "!割り込む 1")[0] == "out_of_reach"
    assert refused(game, "!割り込む すぐ")[0] == "bad_command"
    assert refused(game, "!割り込む", guest="ほかの人")[0] == "not_asked"
    says(game, text)
    centres = [pytest.approx(zone["centre"], abs=1e-4) for zone in game.view()["zones"]]
    assert centres == ([] if stops_at is None else [[stops_at, 6]])


def test_a_move_that_asks_no_guest_waits_the_usual_time_and_chat_cannot_answer_for_the_gm(game):
    game.add("x", (5, 3))
    game.do("move", token="a", path=[[9, 0]])
    assert game.view()["wait"]["seconds_left"] == 15
    assert refused(game, "!割り込む", token="x")[0] == "not_asked"
    assert game.refusal("chat_command", text="!割り込む", token="x")["code"] == "not_asked"


def test_a_guest_is_told_of_their_turn_and_ends_only_that(game):
    assert refused(game, "!行動終了")[0] == "not_allowed"
    assert chat_of(game.send("next_turn", round=0)) == [
        ("ミナ", "◆ラウンド1、戦士の手番です。終えるときは「!行動終了」")
    ]
    assert says(game, "!行動終了") == "◆戦士が行動を終えました。"
    assert refused(game, "!行動終了")[0] == "not_allowed"
    assert game.table.turns.token == "x"


def test_a_shot_into_a_melee_is_public_and_names_the_command_for_the_lot(game):
    game.add("b", (9, 0), name="弓兵")
    says(game, "!交戦")
    lines = ["◆弓兵からオークまで8.5mです。", "・遮るもの：なし", "・当たりうる相手：戦士、オーク"]
    lines.append("・誰に当たるかを決めるなら「!抽選 オーク」")
    assert chat_of(send(game, "!射線", token="b")) == [(None, "\n".join(lines))]
    assert says(game, "!抽選 オーク", token="b") == "choice[戦士,オーク]"


def test_the_status_is_private_and_lists_the_fight(game):
    game.add("b", (1.5, 1), name="僧侶")
    says(game, "!交戦")
    game.do("next_turn", round=0)
    says(game, "!予告")
    lines = [
        "◆ラウンド1、戦士の手番",
        "・交戦エリア1：戦士、オーク、僧侶（未加入）",
        "・戦士：予告",
        "・あなたのコマ：戦士",
    ]
    assert chat_of(send(game, "!状況")) == [("ミナ", "\n".join(lines))]


@pytest.mark.parametrize("hidden_from", ["all", ["p"]])
def test_chat_and_the_mirror_know_no_hidden_token_even_its_owners(game, hidden_from):
    game.do("user", user="p")
    game.add("x", (9, 0))
    public = [send(game, "!状況"), game.do("mirror")]
    owner = game.table.tokens["a"].owner
    game.add("y", (4, 0), name="暗殺者", hidden_from=hidden_from).add("b", (4, 0.5), hidden_from="all", owner=owner)
    game.do("declare", token="b", target="y")
    game.do("state", token="y", state="invisible", on=True)
    assert [send(game, "!状況"), game.do("mirror")] == public
    for keys in {"token": "b"}, {"token": "y"}:
        assert refused(game, "!外れる", **keys)[0] == "unknown_token"
    assert refused(game, "!射線 暗殺") == refused(game, "!射線 竜")
    assert send(game, "!射線暗殺者")["result"] == {"understood": False}


def test_a_hidden_token_that_could_block_a_typed_shot_is_reported_to_the_gm(game):
    game.do("settings", values={"secret_ambush": True})
    game.add("x", (9, 0)).add("y", (4, 0), name="暗殺者", hidden_from="all")
    assert "遮るもの：なし" in says(game, "!射線")
    assert "暗殺者" in str(game.panel("ambush"))


def test_only_the_leader_speaks_for_a_guest_who_can_be_a_spectator_but_never_a_gm(game):
    guest = game.table.tokens["a"].owner
    game.do("user", user="p")
    assert send(game, "!交戦", by="p").keys() == {"ok", "error"}
    assert game.refusal("user", user=guest, role="gm")["code"] == "not_allowed"
    assert game.refusal("hand_over", user=guest)["code"] == "not_allowed"
    game.do("user", user=guest, role="spectator")
    assert refused(game, "!交戦")[0] == "not_allowed"
    assert "戦士" in says(game, "!状況")


def test_no_line_of_an_answer_can_be_taken_for_dice_or_for_an_edit_of_a_sheet(game):
    game.add("x", (0.5, 0), name=":HP-5\n2d6 &毒")
    game.do("state", token="x", state="down", on=True)
    for answer in says(game, "!状況"), says(game, "!射線"), refused(game, "!交戦")[1]:
        assert all(line[0] in "◆・" for line in answer.split("\n"))
        assert not re.search(r"\s[:&]", answer)


def test_a_name_in_hiragana_finds_a_token_named_in_katakana(game):
    says(game, "!交戦 おーく")
    assert game.table.tokens["x"].zone


def test_a_space_inside_a_word_does_not_turn_a_pass_into_an_interrupt(game):
    game.do("settings", values={"vocabulary": "sword_world"})
    game.do("move", token="x", path=[[8, 0]])
    assert game.table.wait
    says(game, "!移動妨害　しない")
    assert (game.table.wait, game.table.tokens["x"].at) == (None, (8, 0))


def test_a_guests_label_goes_beside_a_token_that_has_another_in_front_of_it():
    game = Game().add("x", (5, 5), name="ゴブリン").add("y", (5, 6.8), name="ゴブリン")
    (far_x, far_y), near = (label["at"] for label in game.do("mirror")["labels"])
    assert (far_x > 5.5, far_y) == (True, 5)
    assert near == pytest.approx([5, 7.55])
