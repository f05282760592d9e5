/** @import { Client } from "./client.js" */
/** @import { Host, HostToken, Mark } from "./host" */
/** @import { Reply, View } from "./protocol" */
import { afterPause, coalesced } from "./safely.js";
import { readPart } from "./sheets.js";
import { isSamePlace } from "./view.js";

const TOKENS_A_MESSAGE = 50;
const FARTHEST_CELLS = 100_000;

/** The chosen shim's job: tell the sidecar what is on the table, and keep the fight in the host's save. */
export class Reporter {
  /** What was last reported of each token. Null calls for a whole report. @type {Map<string, string> | null} */
  #reported = null;
  #bounds = "";
  #basis = "";
  /** A save that this sidecar could not read is neither tried again nor written over. */
  #unread = "";

  report = coalesced(() => this.#report());
  soon = afterPause(50, this.report);
  #keepSoon = afterPause(250, () => this.#keep());

  /** @param {Host} host @param {Client} client @param {(message: string) => void} complain */
  constructor(host, client, complain) {
    this.host = host;
    this.client = client;
    this.complain = complain;
    client.on("seat", () => this.afresh());
    client.on("update", () => {
      const basis = JSON.stringify([client.chosen, client.view?.role, client.view?.reads]);
      if (basis !== this.#basis) this.afresh();
      this.#basis = basis;
      if (client.chosen) this.#keepSoon();
    });
  }

  afresh() {
    this.#reported = null;
    return this.report();
  }

  /** @param {string} token */
  strayed(token) {
    const [at, known] = [this.host.position(token), this.#duty?.view.tokens[token]];
    if (at && known && !isSamePlace(at, known.at)) return this.#sync({ moved: [{ token, at }] });
  }

  get #duty() {
    const { chosen, seat, view } = this.client;
    return chosen && seat && view && this.host.isSettled() ? { view, mark: seat.mark } : null;
  }

  async #report() {
    if (this.#duty?.view.role === "gm") await this.#restore(this.#duty.mark);
    const view = this.#duty?.view;
    if (!view) return;
    this.host.adopt?.();
    const [old, now] = [this.#reported, new Map()];
    const changed = [];
    for (const token of this.host.tokens()) {
      if (!token.at.every((each) => Math.abs(each) < FARTHEST_CELLS)) continue;
      const facts = describe(token, view);
      now.set(token.id, JSON.stringify(facts));
      if (!old?.has(token.id)) changed.push({ ...facts, ...this.#arrival(token, view) });
      else if (old.get(token.id) !== now.get(token.id)) changed.push(facts);
    }
    const removed = [...(old?.keys() ?? [])].filter((id) => !now.has(id));
    const bounds = this.host.bounds();
    const first = {
      ...(old ? removed.length && { removed } : { present: [...now.keys()] }),
      ...(bounds && (!old || JSON.stringify(bounds) !== this.#bounds) && { table: bounds }),
    };
    [this.#reported, this.#bounds] = [now, JSON.stringify(bounds)];
    const messages = [];
    while (changed.length) messages.push({ tokens: changed.splice(0, TOKENS_A_MESSAGE) });
    if (Object.keys(first).length) messages[0] = { ...messages[0], ...first };
    await Promise.all(messages.map((message) => this.#sync(message)));
    this.#keepSoon();
  }

  /** A sync is not a drop: a known token's position goes only into a whole report, and never during a drag. */
  #arrival(/** @type {HostToken} */ token, /** @type {View} */ view) {
    const known = view.tokens[token.id];
    if (!known) return { at: token.at, start: token.start, copy_of: token.copyOf };
    return this.host.isBusy(token.id) || isSamePlace(known.at, token.at) ? {} : { at: token.at };
  }

  /** @param {object} message */
  async #sync(message) {
    const reply = await this.client.ask("onTableSync", message);
    // What did not arrive is reported again with the next change.
    if (!reply?.ok && reply?.error?.code !== "over_limit") this.#reported = null;
    if (reply?.error && this.#duty) this.complain(reply.error.message);
  }

  /** @param {Mark} mark */
  async #restore(mark) {
    const save = this.host.loadedSave?.(mark);
    if (!save || save === this.#unread) return;
    const reply = await this.client.send("onAction", { do: "restore", save });
    this.#reported = null;
    if (reply.error) {
      if (reply.error.code === "bad_save") this.#unread = save;
      this.complain(reply.error.message);
    } else if (this.#duty) this.host.keepSave?.(mark, save);
  }

  async #keep() {
    const isDue = () => this.#duty?.view.role === "gm" && !this.host.loadedSave?.(this.#duty.mark);
    if (!this.host.keepSave || !isDue()) return;
    const reply = await this.client.ask("onAction", { do: "save" });
    if (reply?.result && this.#duty && isDue()) this.host.keepSave(this.#duty.mark, String(reply.result.save));
  }
}

/** @param {HostToken} token @param {View} view */
function describe(token, view) {
  const size = Math.min(Math.max(token.size, 0) || 0, 1000);
  const facts = view.role === "gm" ? token.facts : {};
  return { token: token.id, name: token.name.slice(0, 200), size, ...readPart(token, view.reads), ...facts };
}
