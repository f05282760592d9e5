// When the leader reports the host's table, and what it does when a report fails.
import assert from "node:assert/strict";
import { test } from "node:test";
import { TableSync } from "../../static/js/shim/sync/table-sync.js";
import { callsOf, hostToken, stubClient, viewOf } from "./support/fixtures.js";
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
  const saves = { restorePending: async () => false, storeSoon: t.mock.fn() };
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

const FAILURES = [
  { name: "a lost report is repeated in silence", reply: null, reportCount: 2, alerts: [] },
  {
    name: "a refused report is shown and repeated",
    reply: { ok: false, error: { code: "storage", message: "The disk is full." } },
    reportCount: 2,
    alerts: [["The disk is full."]],
  },
  {
    name: "a report that is over a limit is shown and not repeated",
    reply: { ok: false, error: { code: "over_limit", message: "Too many tokens." } },
    reportCount: 1,
    alerts: [["Too many tokens."]],
  },
];
for (const { name, reply, reportCount, alerts } of FAILURES) {
  test(name, async (t) => {
    const { advance, client, showAlert, sync, reports } = setUp(t);
    client.syncTable.mock.mockImplementationOnce(async () => reply);
    await sync.syncAll();
    sync.syncSoon();
    await advance(50);
    assert.equal(reports().length, reportCount);
    assert.deepEqual(reports().at(-1).present, ["a"]);
    assert.deepEqual(callsOf(showAlert), alerts);
  });
}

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
  finishRestore(true);
  await flush();
  assert.deepEqual(reports()[1].present, ["a"]);
});

test("a move by somebody without a shim is reported if the token really moved", async (t) => {
  const { token, sync, reports } = setUp(t);
  await sync.reportMove("a");
  token.at = [4, 4];
  await sync.reportMove("a");
  await sync.reportMove("unknown");
  assert.deepEqual(reports(), [{ moved: [{ token: "a", at: [4, 4] }] }]);
});
