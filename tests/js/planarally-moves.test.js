// When the PlanarAlly adapter takes turns to be running, and when it looks for a teleport zone and reports a teleport.
import "./support/browser-globals.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { Initiative } from "../../static/js/hosts/planarally/initiative.js";
import { TeleportArrivals } from "../../static/js/hosts/planarally/teleport-arrivals.js";
import { TeleportZones } from "../../static/js/hosts/planarally/teleport-zones.js";
import { Commands } from "../../static/js/shim/input/commands.js";
import { Listeners } from "../../static/js/shim/listeners.js";
import { callsOf, memoryStorage } from "./support/fixtures.js";
import { mockTime } from "./support/time.js";

/** Stands in for the adapter's own `HostSocket`. */
function stubSocket() {
  const [incoming, outgoing] = [new Listeners(), new Listeners()];
  return { incoming, outgoing, onIncoming: (each) => incoming.add(each), onOutgoing: (each) => outgoing.add(each) };
}

function openInitiative(storage) {
  const socket = stubSocket();
  const dmMessages = new Listeners();
  const modData = { onDmMessage: (each) => dmMessages.add(each), sendToDms: (content) => dmMessages.emit(1, content) };
  const state = { isActive: false, locationData: [{ globalId: "a" }], roundCounter: 0 };
  const initiativeStore = { state, getActor: () => state.locationData[0] };
  const board = { internals: { initiativeStore }, pieces: new Map([["a", { id: "a" }]]) };
  const initiative = new Initiative(board, socket, modData, storage, () => {});
  initiative.enter(3);
  return { socket, initiative };
}

test("turns run from a use of the initiative window, across a reload, until the toggle is switched off", () => {
  const storage = memoryStorage();
  const before = openInitiative(storage);
  before.socket.incoming.emit("Initiative.Turn.Update", {});
  assert.equal(before.initiative.turn.round, 0);
  before.socket.outgoing.emit("Initiative.Turn.Update", {});
  const { socket, initiative } = openInitiative(storage);
  assert.deepEqual(initiative.turn, { round: 1, token: "a" });
  socket.incoming.emit("Initiative.Active.Set", false);
  assert.equal(initiative.turn.round, 0);
});

test("the host's teleport check waits for the ruling and for the pictures, and takes a rider along", async (t) => {
  const advance = mockTime(t);
  const checkTeleport = t.mock.fn();
  const tp = { checkTeleport };
  const shapes = { horse: { id: 1 }, rider: { id: 2 }, other: { id: 3 } };
  const pieces = new Map(Object.entries(shapes).map(([id, shape]) => [id, { id, shape, base: shape }]));
  let picture = [0, 0];
  const views = {
    horse: { at: [0, 0], states: [] },
    rider: { at: [0, 0], rides: "horse", states: [] },
    other: { at: [0, 0] },
  };
  let rule;
  const ruled = new Promise((resolve) => {
    rule = resolve;
  });
  const board = { internals: { systems: { tp } }, pieces, position: () => picture };
  new TeleportZones(board, { whenDropsAreRuled: () => ruled }, { tokenView: (id) => views[id] });

  const drawing = { id: 4 };
  await tp.checkTeleport([shapes.horse, drawing]);
  await advance(100);
  views.horse.at = views.rider.at = [5, 0];
  rule();
  await advance(100);
  await advance(100);
  assert.deepEqual(callsOf(checkTeleport), [[[drawing]]]);
  picture = [5, 0];
  await advance(100);
  assert.deepEqual(callsOf(checkTeleport).slice(1), [[[shapes.horse, shapes.rider]]]);
});

test("the tokens of a group drag are checked together, however late the last is ruled on", async (t) => {
  const advance = mockTime(t);
  const checkTeleport = t.mock.fn();
  const pieces = new Map(["a", "b"].map((id) => [id, { id, shape: id }]));
  const tp = { checkTeleport };
  const board = { internals: { systems: { tp } }, pieces, position: () => [0, 0] };
  const zones = new TeleportZones(board, { whenDropsAreRuled() {} }, { tokenView: () => ({ at: [0, 0] }) });
  const replies = [];
  const commands = new Commands({
    host: { moveEnded: (token) => zones.checkOnArrival(token) },
    client: { sendDrop: () => new Promise((resolve) => replies.push(resolve)) },
  });
  for (const id of pieces.keys()) commands.dropGhost(id, [1, 1], { withShift: false, isInGroup: true, over: null });
  for (const _ of pieces.keys()) {
    await advance(10_000);
    replies.shift()({ result: { move: { status: "arrived" } } });
    for (let i = 0; i < 10; i++) await advance(100);
  }
  assert.deepEqual(callsOf(checkTeleport), [[["a", "b"]]]);
});

test("a teleport within the location is reported as no removal and no walk, and keeps a rider on its mount", async (t) => {
  const advance = mockTime(t);
  const socket = stubSocket();
  const internals = { state: { locationSettings: { raw: { activeLocation: 3 } } }, getLocalId: () => 1 };
  const shim = { tokenView: (id) => ({ rides: id === "rider" ? "horse" : null }), repositioned: t.mock.fn() };
  const arrivals = new TeleportArrivals(internals, socket, shim, () => ["as before"], t.mock.fn());
  const shapes = ["rider", "horse"];
  socket.outgoing.emit("Shapes.Location.Move", { shapes, target: { location: 4 } });
  assert.equal(arrivals.tokensBefore, null);
  socket.outgoing.emit("Shapes.Location.Move", { shapes, target: { location: 3 } });
  await advance(100);
  assert.deepEqual(arrivals.tokensBefore, ["as before"]);
  socket.incoming.emit("Shapes.Add", [{ shape: { uuid: "rider" } }, { shape: { uuid: "horse" } }]);
  await advance(100);
  await advance(100);
  assert.deepEqual(callsOf(shim.repositioned), [["horse"]]);
  assert.equal(arrivals.tokensBefore, null);
});
