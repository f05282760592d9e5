// The parts of the Udonarium adapter that need no host. tests/hosts tests the rest in the real one.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  blockCorners,
  groundHeight,
  heightInCells,
  slopeRise,
  snapToGrid,
  wallOf,
} from "../../static/js/hosts/udonarium/geometry.js";
import { wallsOf } from "../../static/js/hosts/udonarium/stairs.js";
import {
  choosePendingSave,
  chooseRoomReference,
  chooseTokenId,
  hostRoomOf,
  roomOfSave,
  saveIdentifier,
} from "../../static/js/hosts/udonarium/stored-values.js";

const IN_ROOM = { hostRoom: "abcRoom", page: "mine", hasBeenInRoom: true };

function stored(room, made, more = {}) {
  return JSON.stringify({ room, key: "key", made, hostRoom: "abcRoom", page: "theirs", ...more });
}

const chosenRoom = (texts, here = IN_ROOM) => chooseRoomReference(texts, here)?.room;

test("peers in one room have the same room in their ids, and a peer outside has none", () => {
  assert.deepEqual(["user01abcRoom-", "user02abcRoom-pass", "user01abcdefghij"].map(hostRoomOf), [
    "abcRoom",
    "abcRoom",
    "",
  ]);
});

test("the earliest room reference wins in any order, unless a later one replaces it", () => {
  assert.equal(chosenRoom([stored("late", 2), stored("early", 1)]), "early");
  assert.equal(chosenRoom([stored("b", 1), stored("a", 1)]), "a");
  assert.equal(chosenRoom([stored("a", 1), stored("b", 2, { replaces: "a" }), stored("c", 3, { replaces: "b" })]), "c");
});

test("a reference that a joiner brought along, or that is malformed, is ignored", () => {
  const ignored = [stored("practice", 1, { hostRoom: "" }), "{", "null", stored(5, 1), stored("undated", "soon")];
  assert.equal(chosenRoom(ignored), undefined);
  assert.equal(chosenRoom([...ignored, stored("ours", 9)]), "ours");
});

test("a page that has dropped out of a room follows only a reference of its own", () => {
  const texts = [stored("theirs", 1, { hostRoom: "" }), stored("own", 2, { hostRoom: "", page: "mine" })];
  assert.equal(chosenRoom(texts, { ...IN_ROOM, hostRoom: "" }), "own");
  assert.equal(chosenRoom(texts, { ...IN_ROOM, hostRoom: "", hasBeenInRoom: false }), "theirs");
});

test("a save's identifier names its room until the host renews it", () => {
  assert.equal(roomOfSave(saveIdentifier("room-1")), "room-1");
  assert.equal(roomOfSave("0b6c1f0e-5d1c-4a52-9a77-3c1d2e4f5a6b"), null);
});

test("a room with no save of its own restores a file's, or else that of the room that it replaces", () => {
  const own = { identifier: "ez.new.1", value: "own" };
  const replaced = { identifier: "ez.old.1", value: "replaced" };
  const unrelated = { identifier: "ez.other.1", value: "unrelated" };
  const fromFile = { identifier: "renewed", value: "file" };
  const reference = { room: "new", replaces: "old" };
  assert.equal(choosePendingSave([replaced, fromFile], reference), "file");
  assert.equal(choosePendingSave([unrelated, replaced], reference), "replaced");
  assert.equal(choosePendingSave([fromFile, own], reference), null);
  assert.equal(choosePendingSave([unrelated], { room: "new" }), null);
  // A moved room has brought its fight along, and the save may be a step behind it.
  assert.equal(choosePendingSave([replaced], { ...reference, movedFrom: "old" }), null);
});

test("a character keeps its stored id, and a copy gets one of its own", () => {
  assert.equal(chooseTokenId("wolf", "renewed", new Set()), "wolf");
  assert.equal(chooseTokenId("", "fresh", new Set()), "fresh");
  assert.equal(chooseTokenId("wolf", "copy", new Set(["wolf"])), "copy");
  assert.equal(chooseTokenId("wolf", "wolf", new Set(["wolf", "wolf+"])), "wolf++");
});

test("snapping puts a token's corner on a half cell", () => {
  assert.deepEqual(snapToGrid([1.3, 2.2], 1), [1.5, 2]);
  assert.deepEqual(snapToGrid([1.3, 2.2], 0.5), [1.25, 2.25]);
});

const block = ({ rotate = 0, ...rest } = {}) => ({
  corners: blockCorners({ x: 0, y: 100, width: 5, depth: 1, rotate }),
  ...{ bottom: 0, top: 2, hasFloor: true, hasSides: true, rise: null, role: "auto" },
  ...rest,
});

test("a token stands on the highest terrain under it, which may be rotated", () => {
  assert.equal(groundHeight([block()], [0.5, 2.5], 0), 2);
  assert.equal(groundHeight([block()], [2.5, 0.5], 0), 0);
  assert.equal(groundHeight([block({ rotate: 90 })], [2.5, 0.5], 0), 2);
  assert.equal(groundHeight([block({ rotate: 45 })], [3.5, 3.5], 0), 2);
  assert.equal(groundHeight([block({ rotate: 45 })], [3.5, 1.5], 0), 0);
  assert.equal(groundHeight([block({ bottom: 2, top: 3 }), block()], [2.5, 2.5], 0), 3);
});

test("a token walks under a lintel unless it comes from that height, and stands inside a room with no top", () => {
  const heightOn = (terrain, from) => groundHeight([block(terrain)], [2.5, 2.5], from);
  assert.deepEqual([heightOn({ bottom: 2, top: 3 }, 0), heightOn({ bottom: 2, top: 3 }, 3)], [0, 3]);
  assert.deepEqual([heightOn({ bottom: 2, top: 3, role: "none" }, 0), heightOn({ hasFloor: false }, 0)], [3, 0]);
});

test("a slope or a bare floor is a wall only if a GM says so", () => {
  assert.deepEqual([{ rise: [0, 1] }, { hasSides: false }, { role: "none" }].map(block).map(wallOf), [
    null,
    null,
    null,
  ]);
  const { top, forced, moves } = wallOf(block({ hasSides: false, top: 0, role: "cover" }));
  assert.deepEqual({ top, forced, moves }, { top: null, forced: true, moves: false });
});

test("a token stands on a slope at the slope's height there, whichever way that is turned", () => {
  const heights = (direction, rotate, ...points) => {
    const rise = slopeRise({ width: 5, depth: 1, height: 2, rotate, direction });
    return points.map((at) => groundHeight([block({ rotate, rise })], at, 0));
  };
  assert.deepEqual(heights(3, 0, [0.5, 2.5], [4.5, 2.5]), [0.2, 1.8]);
  assert.deepEqual(heights(2, 0, [1, 2.25], [1, 2.75]), [1.5, 0.5]);
  assert.deepEqual(heights(3, 90, [2.5, 0.5], [2.5, 4.5]), [0.2, 1.8]);
});

test("a block's side stops no move where a slope or a step leads onto it, and still blocks sight", () => {
  const beside = (more) => block({ corners: blockCorners({ x: 50, y: 150, width: 2, depth: 4, rotate: 0 }), ...more });
  const southSides = (other, more) =>
    wallsOf([block(more), other])
      .filter(({ points, closed }) => !closed && points.every(([, y]) => y === 3))
      .map(({ points }) => points.map(([x]) => x));
  const opened = [
    [5, 3],
    [1, 0],
  ];
  assert.deepEqual(southSides(beside({ rise: [0, -0.5] })), opened);
  assert.deepEqual(southSides(beside({ role: "none" }), { role: "wall" }), opened);
  for (const other of [{ rise: [0, 0.5] }, { top: 1.5 }, { top: 2 }, { bottom: 1.5, top: 1.8 }])
    assert.deepEqual(southSides(beside(other)), []);
  const [{ moves, sight }] = wallsOf([block(), beside({ role: "none" })]);
  assert.deepEqual([moves, sight], [false, undefined]);
});

test("no wall that blocks moves crosses stairs of half cells, from the floor to their top", () => {
  const steps = [2, 1.5, 1, 0.5].map((top, y) =>
    block({ corners: blockCorners({ x: 0, y: 50 * y, width: 2, depth: 1, rotate: 0 }), top }),
  );
  const across = wallsOf(steps).filter(
    ({ moves, closed, points }) => moves !== false && (closed || points[0][1] === points[1][1]),
  );
  assert.deepEqual(
    across.map(({ top, points }) => [top, points[0][1]]),
    [
      [2, 0],
      [0.5, 4],
    ],
  );
});

test("a height is rounded, and one that is no number is 0", () => {
  assert.deepEqual([heightInCells(99.9, 1), heightInCells(50, Number("高い")), heightInCells(0, 1e99)], [3, 1, 0]);
});
