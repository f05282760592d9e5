// The parts of the PlanarAlly adapter that need no host. tests/hosts tests the rest in the real one.
import "./support/browser-globals.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { escapeMarkdown, eventFrame, parseFrame, parseScale } from "../../static/js/hosts/planarally/formats.js";
import { isInCone, snapToGrid } from "../../static/js/hosts/planarally/geometry.js";
import { LocationPeers } from "../../static/js/hosts/planarally/peers.js";
import { RoomReferences } from "../../static/js/hosts/planarally/room-references.js";
import { isInPolygon } from "../../static/js/shim/geometry.js";
import { Listeners } from "../../static/js/shim/listeners.js";
import { asJson, callsOf, memoryStorage, REFERENCE } from "./support/fixtures.js";
import { flush, mockTime } from "./support/time.js";

/** Corners from a flat list of coordinates. */
const corners = (...xy) => xy.flatMap((x, index) => (index % 2 ? [] : [[x, xy[index + 1]]]));

test("the unit of length is read as people type it, and an unknown one counts cells", () => {
  assert.deepEqual(parseScale(5, " Ft. "), { cell_unit: "ft", cell_distance: 5 });
  assert.deepEqual(parseScale(2, "yards"), { cell_unit: "ft", cell_distance: 6 });
  assert.deepEqual(parseScale(1.5, "ｍ"), { cell_unit: "m", cell_distance: 1.5 });
  assert.deepEqual(parseScale(5, "miles"), { cell_unit: "cell", cell_distance: 1 });
  assert.deepEqual(parseScale(0, "ft"), { cell_unit: "cell", cell_distance: 1 });
});

test("a name cannot become Markdown or HTML", () => {
  assert.equal(escapeMarkdown("![x](y) *オーク* <b>"), String.raw`\!\[x\]\(y\) \*オーク\* \<b\>`);
});

test("frames of the game's namespace are read and written, and others are ignored", () => {
  assert.equal(eventFrame("Ping", { a: 1 }), '42/planarally,["Ping",{"a":1}]');
  assert.deepEqual(parseFrame(eventFrame("Ping", { a: 1 }, 12)), { type: "event", event: "Ping", data: { a: 1 } });
  assert.deepEqual(parseFrame("43/planarally,12[true]"), { type: "ack", id: 12, data: true });
  assert.deepEqual(["2", '42/pa_assetmgmt,["Ping"]', '42["update",{}]'].map(parseFrame), [null, null, null]);
});

test("a token of odd size snaps to a cell's centre, and one of even size to a corner", () => {
  assert.deepEqual(snapToGrid([1.2, 2.9], 1), [1.5, 2.5]);
  assert.deepEqual(snapToGrid([1.2, 2.9], 2), [1, 3]);
  assert.deepEqual(snapToGrid([1.2, 2.9], 0.3), [1.5, 2.5]);
});

test("the notch of an L-shaped room is outside it", () => {
  const room = corners(0, 0, 4, 0, 4, 2, 2, 2, 2, 4, 0, 4);
  const inside = corners(1, 3, 3, 1, 3, 3, -1, 1).map(([x, y]) => isInPolygon(room, [x, y]));
  assert.deepEqual(inside, [true, true, false, false]);
});

test("a cone of light turns with its token", () => {
  const center = { x: 0, y: 0 };
  const south = { x: 1, y: 10 };
  assert.equal(isInCone({ center, angle: 0 }, { direction: 0, angle: 90 }, south), false);
  assert.equal(isInCone({ center, angle: 0 }, { direction: 90, angle: 90 }, south), true);
  assert.equal(isInCone({ center, angle: Math.PI / 2 }, { direction: 0, angle: 90 }, south), true);
  assert.equal(isInCone({ center, angle: 0 }, { direction: 270, angle: 360 }, south), true);
});

/** Stands in for the adapter's own `ModData`. */
function stubModData(t, block = null) {
  const blocks = new Listeners();
  const dmMessages = new Listeners();
  return {
    blocks,
    dmMessages,
    onBlock: (listener) => blocks.add(listener),
    onDmMessage: (listener) => dmMessages.add(listener),
    loadBlock: async () => block,
    saveBlock: t.mock.fn(),
    saveOrCreateBlock: t.mock.fn(),
    sendToDms: t.mock.fn(),
  };
}

const DM = 1;
const PLAYER = 2;
const OTHER_REFERENCE = { room: "another", key: "another", made: 99 };

async function enterLocation(t, { isGm, block, stored = { "fight-3": JSON.stringify(REFERENCE) } }) {
  const advance = mockTime(t);
  const modData = stubModData(t, block);
  const storage = memoryStorage(stored);
  const references = new RoomReferences(modData, { isGm: () => isGm, isDm: (id) => id === DM }, storage, () => {});
  await references.enter(3);
  return { advance, modData, storage, references };
}

test("a player follows the room reference in the location's data block", async (t) => {
  const { modData, references } = await enterLocation(t, { isGm: false, block: OTHER_REFERENCE });
  modData.blocks.emit("fight-4", REFERENCE);
  assert.equal(references.current.room, "another");
  modData.blocks.emit("fight-3", { room: 5 });
  assert.equal(references.current, null);
});

test("a DM follows neither the block nor a player's message, and corrects the block", async (t) => {
  const { advance, modData, references } = await enterLocation(t, { isGm: true, block: OTHER_REFERENCE });
  modData.dmMessages.emit(PLAYER, { location: 3, mark: OTHER_REFERENCE });
  await advance(1000);
  assert.equal(references.current.room, REFERENCE.room);
  assert.deepEqual(asJson(callsOf(modData.saveOrCreateBlock)), [["fight-3", REFERENCE]]);
});

test("DMs agree on the newest reference, even if a clock is behind", async (t) => {
  const { modData, storage, references } = await enterLocation(t, { isGm: true, block: REFERENCE });
  modData.sendToDms.mock.resetCalls();
  modData.dmMessages.emit(DM, { location: 3, mark: null });
  assert.deepEqual(asJson(callsOf(modData.sendToDms)), [[{ location: 3, mark: REFERENCE }]]);
  modData.dmMessages.emit(DM, { location: 3, mark: OTHER_REFERENCE });
  assert.deepEqual(JSON.parse(storage.items["fight-3"]), OTHER_REFERENCE);
  references.publish({ room: "newest", key: "key", made: 1 });
  assert.deepEqual(asJson(references.current), { room: "newest", key: "key", made: 100 });
});

test("a DM whose browser has no reference knows of a fight from the block, but does not follow it", async (t) => {
  const { modData, references } = await enterLocation(t, { isGm: true, block: null, stored: {} });
  assert.equal(references.hasFight, false);
  modData.blocks.emit("fight-3", OTHER_REFERENCE);
  assert.deepEqual([references.hasFight, references.current], [true, null]);
});

async function joinPeers(t) {
  const advance = mockTime(t);
  const modData = stubModData(t);
  const peers = new LocationPeers(modData, { onIncoming() {}, onOutgoing() {} }, () => {});
  const card = { player: PLAYER, isDm: false, seated: true };
  await peers.join(3, card);
  const receive = (from, more) => modData.blocks.emit("bus", { from, location: 3, card, ...more });
  return { advance, modData, peers, card, receive };
}

test("the broadcasts of one task share an envelope, and only this location's are delivered", async (t) => {
  const { modData, peers, card, receive } = await joinPeers(t);
  peers.broadcast({ n: 1 });
  peers.broadcast({ n: 2 });
  await flush();
  const envelopes = callsOf(modData.saveBlock);
  const { from } = envelopes[0][1];
  assert.deepEqual(envelopes, [
    ["bus", { from, location: 3, card, hello: true }],
    ["bus", { from, location: 3, card, messages: [{ n: 1 }, { n: 2 }] }],
  ]);
  const onMessage = t.mock.fn();
  peers.onMessage(onMessage);
  receive("here", { messages: [{ n: 3 }] });
  receive("elsewhere", { location: 4, messages: [{ n: 4 }] });
  assert.deepEqual(callsOf(onMessage), [[{ n: 3 }, "here"]]);
});

test("a peer has left if it says so, or does not answer a presence check", async (t) => {
  const { advance, peers, receive } = await joinPeers(t);
  const onLeave = t.mock.fn();
  peers.onLeave(onLeave);
  for (const peer of ["leaves", "crashes", "stays"]) receive(peer);
  receive("leaves", { bye: true });
  receive("stays", { roll: true });
  receive("stays");
  await advance(4000);
  assert.deepEqual(callsOf(onLeave), [["leaves"], ["crashes"]]);
  assert.equal(peers.seated.length, 1);
});
