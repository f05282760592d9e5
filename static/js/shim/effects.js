/** @import { Client } from "./client.js" */
/** @import { Host } from "./host" */
/** @import { Effect, Point, Update } from "./protocol" */
import { coalesced, safely } from "./safely.js";
import { distance } from "./view.js";

const STEP_MS = 66;
const MS_A_CELL = 80;
const LONGEST_WALK_MS = 1200;

/** Carries out what the sidecar asks of the host, once each, and says so. */
export class Effects {
  /** @type {Effect[]} */
  #waiting = [];
  /** Those taken on and not yet known to be acknowledged. @type {Set<number | undefined>} */
  #taken = new Set();

  run = coalesced(() => this.#run());

  /** @param {Host} host @param {Client} client */
  constructor(host, client) {
    this.host = host;
    this.client = client;
    this.ownTable = host.has.includes("own_table");
    client.on("update", (update) => this.#take(update));
    client.on("seat", this.run);
  }

  /** @param {Update} update */
  #take(update) {
    // After a new entry, an acknowledgement may have been lost. Doing an effect again is harmless.
    if (update.whole) [this.#taken, this.#waiting] = [new Set(), []];
    this.#waiting.push(...update.effects.filter((effect) => !this.#taken.has(effect.id)));
    this.#taken = new Set(update.effects.map((effect) => effect.id));
    if (this.ownTable) {
      // No peer of the host's will move these pictures.
      const placed = new Set(update.whole ? [] : update.effects.map((effect) => effect.token));
      for (const token of Object.keys(update.tokens)) if (!placed.has(token)) this.#place(token);
    }
    if (this.#waiting.length) this.run();
  }

  async #run() {
    const { seat } = this.client;
    if (!seat || !this.host.isSettled()) return;
    const effects = this.#waiting.splice(0);
    if (!effects.length || !this.#isOurs) return;
    const post = safely((/** @type {Effect} */ line) => this.host.post(line, `${seat.mark.made}-${line.id}`));
    for (const line of effects) if (line.type === "chat") post(line);
    // The others close ranks only when the walker has arrived.
    await Promise.all(effects.map(({ token, via }) => token && via && this.#walk(token, via)));
    if (!this.#isOurs) return void this.#waiting.unshift(...effects);
    for (const { token, via } of effects) if (token && !via) this.#place(token);
    if (!this.client.chosen) return;
    const done = effects.map((effect) => effect.id);
    const reply = await this.client.ask("onTableSync", { done });
    // They come again with the next update.
    if (!reply?.ok) for (const id of done) this.#taken.delete(id);
  }

  get #isOurs() {
    return (this.client.chosen || this.ownTable) && this.host.isSettled();
  }

  /** To where the view has it now, which may be newer than the effect. @param {string} token */
  #place(token) {
    const [at, wanted] = [this.host.position(token), this.client.view?.tokens[token]?.at];
    if (at && wanted && distance(at, wanted) > 1e-6) this.host.place(token, wanted);
  }

  /** @param {string} token @param {Point[]} corners */
  async #walk(token, corners) {
    const start = this.host.position(token);
    if (!start) return;
    const points = [start, ...corners];
    const length = corners.reduce((sum, corner, index) => sum + distance(points[index], corner), 0);
    const [began, duration] = [performance.now(), Math.min(length * MS_A_CELL, LONGEST_WALK_MS)];
    // A hidden tab's timers are slowed, and would hold the walk up for everybody.
    while (!document.hidden && this.#isOurs) {
      const share = (performance.now() - began + STEP_MS) / duration;
      if (share >= 1) break;
      this.host.place(token, along(points, share * length));
      await new Promise((resolve) => setTimeout(resolve, STEP_MS));
    }
    // Nothing touches it after it has arrived, when its user may already be moving it on.
    if (this.#isOurs) this.#place(token);
  }
}

/**
 * @param {Point[]} points @param {number} cells
 * @returns {Point}
 */
function along(points, cells) {
  const [from, to, ...rest] = points;
  const leg = distance(from, to);
  if (cells >= leg) return rest.length ? along([to, ...rest], cells - leg) : to;
  return [from[0] + ((to[0] - from[0]) * cells) / leg, from[1] + ((to[1] - from[1]) * cells) / leg];
}
