// What the leader reports of the host's table.
import assert from "node:assert/strict";
import { test } from "node:test";
import { boxCorners } from "../../static/js/shim/geometry.js";
import { filterSheet } from "../../static/js/shim/sync/sheets.js";
import { TableDiff } from "../../static/js/shim/sync/table-diff.js";
import { asJson, hostToken, viewOf } from "./support/fixtures.js";

function report(diff, tokens, view, more = {}) {
  return asJson(diff.nextReports({ tokens, bounds: null, isDragging: () => false, ...more }, view));
}

const described = (id, more = {}) => ({ token: id, name: id.toUpperCase(), size: 1, sheet: {}, buffs: [], ...more });

test("the first report lists every token, and gives new ones a position, a side and an original", () => {
  const start = { npc: true, party: "wolves" };
  const bounds = { width: 20, height: 15 };
  assert.deepEqual(report(new TableDiff(), [hostToken("a", [1, 2], { start, copyOf: "b" })], viewOf(), { bounds }), [
    { tokens: [described("a", { at: [1, 2], start, copy_of: "b" })], present: ["a"], table: bounds },
  ]);
});

test("an empty table is reported, so that the sidecar removes its tokens", () => {
  assert.deepEqual(report(new TableDiff(), [], viewOf({ a: [1, 1] })), [{ present: [] }]);
});

test("later reports contain changes and removals, and never a move", () => {
  const diff = new TableDiff();
  const view = viewOf({ a: [1, 1], b: [2, 2] });
  report(diff, [hostToken("a", [1, 1]), hostToken("b", [2, 2])], view);
  assert.deepEqual(report(diff, [hostToken("a", [9, 9]), hostToken("b", [2, 2])], view), []);
  assert.deepEqual(report(diff, [hostToken("a", [9, 9], { name: "Wolf" })], view), [
    { tokens: [described("a", { name: "Wolf" })], removed: ["b"] },
  ]);
});

test("of an incomplete table only known removals are reported, and the list follows once it is complete", () => {
  const diff = new TableDiff();
  const view = viewOf({ a: [1, 1], late: [2, 2], deleted: [3, 3] });
  const tokens = [hostToken("a", [1, 1])];
  assert.deepEqual(report(diff, tokens, view, { isRemoved: (id) => id === "deleted" }), [
    { tokens: [described("a")], removed: ["deleted"] },
  ]);
  assert.deepEqual(report(diff, tokens, view), [{ present: ["a"] }]);
});

test("a resize reports the new centre, which is followed until the token is moved", () => {
  const diff = new TableDiff();
  const view = viewOf({ a: [1, 1] });
  function reportedCentre(at, size, isDragging = false) {
    const centre = report(diff, [hostToken("a", at, { size })], view, { isDragging: () => isDragging })[0]?.tokens[0]
      .at;
    if (centre) view.tokens.a.at = centre;
    return centre;
  }
  reportedCentre([1, 1], 1);
  assert.deepEqual(reportedCentre([1.15, 1.15], 2), [1.15, 1.15]);
  assert.deepEqual(reportedCentre([1.5, 1.5], 2), [1.5, 1.5]);
  assert.equal(reportedCentre([1.7, 1.5], 2, true), undefined);
  assert.equal(reportedCentre([1.7, 1.5], 2), undefined);
  // A corner is dragged, and then let go.
  assert.equal(reportedCentre([2.5, 2.5], 4, true), undefined);
  assert.deepEqual(reportedCentre([3, 3], 4), [3, 3]);
});

test("a message that was not taken is repeated with the values of the moment, and other moves stay out of it", () => {
  const diff = new TableDiff();
  const view = viewOf({ a: [1, 1], b: [2, 2], gone: [3, 3] });
  const a = (npc, name) => hostToken("a", [1, 1], { name, start: { npc, party: "" } });
  report(diff, [a(true, "A"), hostToken("b", [2, 2]), hostToken("gone", [3, 3])], view);
  const turn = { round: 2, token: null };
  const [refused] = report(diff, [a(false, "Wolf"), hostToken("b", [2, 2]), hostToken("new", [4, 4])], view, { turn });
  diff.wasNotTaken(refused);
  assert.deepEqual(report(diff, [a(false, "A"), hostToken("b", [9, 9]), hostToken("new", [5, 5])], view, { turn }), [
    { tokens: [described("a", { npc: false }), described("new", { at: [5, 5] })], removed: ["gone"], turn },
  ]);
});

test("a full report corrects a position, unless it is only rounded or the token is being dragged", () => {
  const tokens = [hostToken("moved", [5, 5]), hostToken("rounded", [1.02, 1]), hostToken("dragged", [5, 5])];
  const view = viewOf({ moved: [1, 1], rounded: [1, 1], dragged: [1, 1] });
  const [message] = report(new TableDiff(), tokens, view, { isDragging: (id) => id === "dragged" });
  assert.deepEqual(message.tokens, [described("moved", { at: [5, 5] }), described("rounded"), described("dragged")]);
});

test("a side is reported when the host changes it, even across a reset, and at no other time", () => {
  const diff = new TableDiff();
  const view = viewOf({ a: [1, 1] });
  const sideIn = (npc) => report(diff, [hostToken("a", [1, 1], { start: { npc, party: "" } })], view)[0]?.tokens[0].npc;
  assert.equal(sideIn(true), undefined);
  assert.equal(sideIn(false), false);
  assert.equal(sideIn(false), undefined);
  diff.reset();
  assert.equal(sideIn(true), true);
});

test("a large table is split, with the scale before the tokens and the turn and users after them", () => {
  const tokens = Array.from({ length: 120 }, (_, index) => hostToken(`t${index}`, [index, 0]));
  const messages = report(new TableDiff(), tokens, viewOf(), {
    scale: { cell_unit: "ft", cell_distance: 5 },
    turn: { round: 1, token: "t119" },
    users: [],
    confirmedBrowsers: [{ browserId: "browser", user: "account-2" }],
  });
  assert.deepEqual(
    messages.map((message) => [message.tokens?.length, Object.keys(message).sort()]),
    [
      [50, ["present", "scale", "tokens"]],
      [50, ["tokens"]],
      [20, ["tokens"]],
      [undefined, ["badges", "turn", "users"]],
    ],
  );
  assert.deepEqual(messages[3].badges, [{ badge: "browser", user: "account-2" }]);
});

test("the turn is repeated only after a change or a reset", () => {
  const diff = new TableDiff();
  const inRound = (round) => report(diff, [], viewOf(), { turn: { round, token: null } })[0]?.turn?.round;
  assert.deepEqual([inRound(1), inRound(1), inRound(2)], [1, undefined, 2]);
  diff.reset();
  assert.equal(inRound(2), 2);
});

test("only a GM reports the host's facts and who is down", () => {
  const tokens = [
    hostToken("fallen", [1, 1], { down: true, facts: { owner: "pat" } }),
    hostToken("risen", [1, 1], { down: false }),
    hostToken("unchanged", [1, 1], { down: false }),
    hostToken("unsupported", [1, 1]),
  ];
  const view = viewOf(Object.fromEntries(tokens.map(({ id, at }) => [id, at])));
  view.tokens.risen.states = ["down"];
  view.tokens.unsupported.states = ["down"];
  const [asGm] = report(new TableDiff(), tokens, view);
  assert.equal(asGm.tokens[0].owner, "pat");
  assert.deepEqual(asGm.down, [
    { token: "fallen", on: true },
    { token: "risen", on: false },
  ]);
  const [asPlayer] = report(new TableDiff(), tokens, { ...view, role: "player" });
  assert.deepEqual([asPlayer.tokens[0].owner, asPlayer.down], [undefined, undefined]);
});

test("values that the sidecar would refuse are limited, or their token is left out", () => {
  const tokens = [
    hostToken("far", [1e6, 0]),
    hostToken("nowhere", [Number.NaN, 0]),
    hostToken("huge", [0, 0], { size: 1e9, name: "x".repeat(999) }),
    hostToken("sizeless", [0, 0], { size: Number.NaN }),
  ];
  const [message] = report(new TableDiff(), tokens, viewOf());
  assert.deepEqual(message.present, ["huge", "sizeless"]);
  assert.deepEqual([message.tokens[0].size, message.tokens[0].name.length, message.tokens[1].size], [1000, 200, 0]);
});

test("of a sheet, only the fields and the abilities that the rules read are sent", () => {
  const sheet = [
    ["ＳＰＥＥＤ", 30],
    ["wing:HP", 9],
    ["wing:HP", 8],
    ["Notes", "A long story. ○Hawk eye"],
  ];
  const reads = { fields: ["Speed", "*:HP"], abilities: ["hawk EYE", "Haste", "Flight"] };
  assert.deepEqual(filterSheet(hostToken("a", [0, 0], { sheet, buffs: ["Haste 3R"] }), reads), {
    sheet: { ＳＰＥＥＤ: "30", "wing:HP": "9", "wing:HP ": "8", Notes: "hawk EYE" },
    buffs: ["Haste"],
  });
});

test("what a formula refers to is sent with it, and an ability in the palette as the engine can take it", () => {
  const sheet = [
    ["Speed", "{base}+{bonus}"],
    ["base", "{base}"],
    ["Age", 20],
  ];
  const token = hostToken("a", [0, 0], { sheet, palette: "2d6 Attack with Haste\n//bonus=2\n//other=3" });
  const reads = { fields: ["Speed"], abilities: ["Haste"] };
  const fields = { Speed: "{base}+{bonus}", base: "{base}" };
  assert.deepEqual(filterSheet(token, reads, true), { sheet: fields, buffs: [], palette: "//bonus=2\nHaste" });
  assert.deepEqual(filterSheet(token, reads), { sheet: fields, buffs: ["Haste"] });
});

test("in a strict room, the moves of a group drag are reported one at a time, and not during a wait", () => {
  const diff = new TableDiff();
  const view = viewOf({ a: [0, 0], b: [0, 1] }, { strict: true });
  report(diff, [hostToken("a", [0, 0]), hostToken("b", [0, 1])], view);
  const dragged = [hostToken("a", [9, 0]), hostToken("b", [9, 1])];
  for (const { id } of dragged) diff.addMove(id);
  assert.deepEqual(report(diff, dragged, view), [{ moved: [{ token: "a", at: [9, 0] }] }]);
  assert.deepEqual(report(diff, dragged, { ...view, wait: { mover: "a" } }), []);
  assert.deepEqual(report(diff, dragged, view), [{ moved: [{ token: "b", at: [9, 1] }] }]);
  assert.equal(diff.hasMovesDue, false);
});

test("walls and sights go first, each in its own message, and again only when they change", () => {
  const diff = new TableDiff();
  const view = viewOf();
  const wall = (x) => ({ points: boxCorners([x, 0], [2, 2]) });
  const sights = { p: [{ operation: "add", shapes: [wall(0)] }] };
  assert.deepEqual(report(diff, [], view, { walls: [wall(1.00001)], sights }), [
    { walls: [wall(1)] },
    { sights },
    { present: [] },
  ]);
  assert.deepEqual(report(diff, [], view, { walls: undefined, sights }), []);
  assert.deepEqual(report(diff, [], view, { walls: [], sights: {} }), [{ walls: [] }, { sights: {} }]);
});

test("a huge map is cut down to a message that is still over the limit, and a huge sight to nothing", () => {
  const points = Array.from({ length: 30_000 }, (_, x) => [x, 0]);
  const sights = { p: [{ operation: "add", shapes: [{ points }] }] };
  const unreadable = { points: boxCorners([0, 0], [Number.NaN, 1]) };
  const [first, second] = report(new TableDiff(), [], viewOf(), {
    walls: [unreadable, { points }, { points }],
    sights,
  });
  assert.deepEqual([first.walls.map((wall) => wall.points.length), second], [[25_000], { sights: { p: [] } }]);
});

test("an elevation is reported only to an engine that takes it", () => {
  const elevationFor = (revision) =>
    report(new TableDiff(), [hostToken("a", [1, 2], { elevation: 2 })], { ...viewOf(), revision })[0].tokens[0]
      .elevation;
  assert.deepEqual([elevationFor(1), elevationFor(2)], [undefined, 2]);
});
