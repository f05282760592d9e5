import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateRawSync } from "node:zlib";
import { KnownParts } from "../../static/js/shim/connection/known-parts.js";
import { readMessage } from "../../static/js/shim/connection/relay-compression.js";

test("a message is read whether it is plain or compressed with the dictionary", async () => {
  const dictionary = '{"label":"移動の計画"}'.repeat(30);
  const text = '{"label":"移動の計画：狼"}';
  const compressed = Uint8Array.of(0, ...deflateRawSync(text, { dictionary: Buffer.from(dictionary) }));
  assert.equal(await readMessage(compressed, dictionary), text);
  assert.equal(await readMessage(new TextEncoder().encode(text), dictionary), text);
});

test("a panel's indexes stand for the parts whose digests were sent", () => {
  const [row, area, path] = [{ digest: "row" }, { digest: "area" }, { kind: "line" }];
  const known = new KnownParts({ items: [{ label: "short" }, row], shapes: [area] });
  assert.deepEqual(known.digests, ["row", "area"]);
  assert.deepEqual(known.fillIn({ items: [0], shapes: [path, 1] }), { items: [row], shapes: [path, area] });
});
