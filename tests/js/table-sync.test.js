// When the leader reports the host's table, and what it does when a report fails.
import assert from "node:assert/strict";
import { test } from "node:test";
import { TableSync } from "../../static/js/shim/sync/table-sync.js";
import { callsOf, DISK_FULL, hostToken, stubClient, TOO_FAST, viewOf } from "./support/fixtures.js";
import { flush, mockTime } from "./support/time.js";

function setUp(t) {
  const advance = mockTime(t);
  const token = hostToken("a", [1, 1]);
  const host = {
    has: [],
    isLoaded: () => true,
    tokens: () => [token],
    bounds: () => null,
    turn: () => ({ round: 1, token: "a" }),
    isDragging: () => false,
    position: () => token.at,
  };
  const client = stubClient(viewOf({ a: [1, 1] }), { syncTable: t.mock.fn(async () => ({ ok: true })) });
  const saves = { restorePending: async () => undefined, storeSoon: t.mock.fn() };
  const showAlert = t.mock.fn();
  const sync = new TableSync(host, client, saves, showAlert);
  const reports = () => callsOf(client.syncTable).flat();
  return { advance, token, host, client, saves, showAlert, sync, reports };
}

test("a burst of changes makes one report, after which the save is renewed", async (t) => {
  const { advance, token, saves, sync, reports } = setUp(t);
  await sync.syncAll();
  for (const name of ["W", "Wo", "Wolf"]) {
    token.name = name;
    sync.syncSoon();
    await advance(49);
  }
  assert.equal(reports().length, 1);
  await advance(1);
  assert.deepEqual(
    reports().map((report) => report.tokens[0].name),
    ["A", "Wolf"],
  );
  assert.equal(saves.storeSoon.mock.callCount(), 2);
});

test("nothing is reported by a page that is not the leader, or while the table loads", async (t) => {
  const { host, client, sync, reports } = setUp(t);
  client.isLeader = false;
  await sync.syncAll();
  client.isLeader = true;
  host.isLoaded = () => false;
  await sync.syncAll();
  assert.deepEqual(reports(), []);
});

test("a new seat, leader or list of fields causes a full report, and other updates cause none", async (t) => {
  const { client, reports } = setUp(t);
  const fullReportsAfter = async (change) => {
    change();
    await flush();
    return reports().filter((report) => report.present).length;
  };
  assert.equal(await fullReportsAfter(client.emitUpdate), 1);
  assert.equal(await fullReportsAfter(client.emitUpdate), 1);
  client.view.reads = { fields: ["Speed"], abilities: [] };
  assert.equal(await fullReportsAfter(client.emitUpdate), 2);
  assert.equal(await fullReportsAfter(client.emitSeatChange), 3);
  client.isLeader = false;
  assert.equal(await fullReportsAfter(client.emitUpdate), 3);
  client.isLeader = true;
  assert.equal(await fullReportsAfter(client.emitUpdate), 4);
});

test("a player who leads reports no turn", async (t) => {
  const { client, sync, reports } = setUp(t);
  await sync.syncAll();
  client.view.role = "player";
  await sync.syncAll();
  assert.deepEqual(
    reports().map((report) => report.turn),
    [{ round: 1, token: "a" }, undefined],
  );
});

const TRANSIENT_FAILURES = [
  { name: "a lost report", reply: null, alerts: [] },
  { name: "a report that is over the rate limit", reply: TOO_FAST, alerts: [] },
  { name: "a report that cannot be stored", reply: DISK_FULL, alerts: [["The disk is full."]] },
];
for (const { name, reply, alerts } of TRANSIENT_FAILURES) {
  test(`${name} is repeated less and less often until it is taken, with at most one alert`, async (t) => {
    const { advance, client, showAlert, sync, reports } = setUp(t);
    client.syncTable.mock.mockImplementation(async () => reply);
    await sync.syncAll();
    for (const [attempts, delay] of [250, 500, 1000, 2000, 4000, 8000, 8000].entries()) {
      await advance(delay - 1);
      assert.equal(reports().length, attempts + 1);
      await advance(1);
    }
    client.syncTable.mock.mockImplementation(async () => ({ ok: true }));
    await advance(8000);
    await advance(60_000);
    assert.deepEqual(reports(), Array(9).fill(reports()[0]));
    assert.deepEqual(callsOf(showAlert), alerts);
  });
}

test("a report that is over a lasting limit is shown once, and repeated only when the table changes", async (t) => {
  const { advance, client, showAlert, sync, reports } = setUp(t);
  const error = { code: "over_limit", limit: "tokens", message: "Too many tokens." };
  client.syncTable.mock.mockImplementation(async () => ({ ok: false, error }));
  await sync.syncAll();
  await advance(60_000);
  assert.equal(reports().length, 1);
  sync.syncSoon();
  await advance(50);
  assert.deepEqual([reports().length, callsOf(showAlert)], [2, [["Too many tokens."]]]);
});

test("users are reported only after every token has been taken", async (t) => {
  const { advance, host, client, sync, reports } = setUp(t);
  host.tokens = () => Array.from({ length: 60 }, (_, index) => hostToken(`t${index}`, [1, 1]));
  host.accounts = { users: () => [], confirmedBrowsers: () => [] };
  client.syncTable.mock.mockImplementationOnce(async () => TOO_FAST, 1);
  await sync.syncAll();
  await advance(250);
  assert.deepEqual(
    reports().map((report) => [report.tokens.length, "users" in report]),
    [
      [50, false],
      [10, false],
      [10, true],
    ],
  );
});

test("a restore that cannot be stored is repeated, and the table is not reported before it", async (t) => {
  const { advance, saves, showAlert, sync, reports } = setUp(t);
  saves.restorePending = async () => DISK_FULL;
  await sync.syncAll();
  await advance(250);
  assert.deepEqual(reports(), []);
  saves.restorePending = async () => ({ ok: true });
  await advance(500);
  assert.deepEqual([reports().length, callsOf(showAlert)], [1, [["The disk is full."]]]);
});

test("a token that is missing from an incomplete table is not reported as removed", async (t) => {
  const { host, sync, reports } = setUp(t);
  Object.assign(host, { tokens: () => [], turn: undefined, isComplete: () => false, isRemoved: () => false });
  await sync.syncAll();
  assert.deepEqual(reports(), []);
});

test("the table is reported only once a pending save is restored, and then in full", async (t) => {
  const { advance, saves, sync, reports } = setUp(t);
  await sync.syncAll();
  let finishRestore;
  saves.restorePending = () =>
    new Promise((resolve) => {
      finishRestore = resolve;
    });
  sync.syncSoon();
  await advance(50);
  assert.equal(reports().length, 1);
  finishRestore({ ok: true });
  await flush();
  assert.deepEqual(reports()[1].present, ["a"]);
});

test("a move by somebody without a shim is reported if the token really moved", async (t) => {
  const { token, sync, reports } = setUp(t);
  await sync.syncAll();
  await sync.reportMove("a");
  token.at = [4, 4];
  await sync.reportMove("a");
  await sync.reportMove("unknown");
  assert.deepEqual(reports().slice(1), [{ moved: [{ token: "a", at: [4, 4] }] }]);
});

test("a refused move is repeated as a move, even in a full report", async (t) => {
  const { token, client, sync, reports } = setUp(t);
  await sync.syncAll();
  token.at = [4, 4];
  client.syncTable.mock.mockImplementationOnce(async () => DISK_FULL);
  await sync.reportMove("a");
  await sync.syncAll();
  assert.deepEqual([reports()[2].moved, reports()[2].tokens[0].at], [[{ token: "a", at: [4, 4] }], undefined]);
});

test("a position that the host has set is reported until it is taken, even straight after a drag", async (t) => {
  const { advance, token, host, client, sync, reports } = setUp(t);
  await sync.syncAll();
  token.at = [4, 4];
  host.isDragging = () => true;
  client.syncTable.mock.mockImplementationOnce(async () => TOO_FAST);
  await sync.reportPosition("a");
  await advance(250);
  assert.deepEqual(
    reports().map((report) => report.tokens[0].at),
    [undefined, [4, 4], [4, 4]],
  );
});

test("the host follows an undo of a fall, but not the echo of its own report", async (t) => {
  const { advance, token, host, client, sync, reports } = setUp(t);
  Object.assign(host, { has: ["down"], markDown: t.mock.fn((_, down) => Object.assign(token, { down })) });
  const showStates = (states) => {
    client.view = { ...client.view, revision: 2, tokens: { a: { at: [1, 1], states } } };
    client.emitUpdate({ tokens: client.view.tokens });
  };
  token.down = false;
  showStates([]);
  await advance(50);

  token.down = true;
  client.syncTable.mock.mockImplementationOnce(async () => {
    showStates(["down"]);
    return { ok: true };
  });
  await sync.syncNow();
  assert.deepEqual(reports().at(-1).down, [{ token: "a", on: true, step: true }]);
  assert.deepEqual(callsOf(host.markDown), []);

  showStates([]);
  await advance(50);
  assert.deepEqual(callsOf(host.markDown), [["a", false]]);
  assert.equal(reports().filter((report) => report.down).length, 1);
});
