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
  /** Each token's `start`, as last seen. @type {Map<string, string>} */
  #starts = new Map();
  /** What was last reported of the rest, by its key in the message. @type {Map<string, string>} */
  #told = new Map();
  #basis = "";
  /** A save that this sidecar could not read is not tried again. A later release may, unless it is damaged. */
  #unread = { save: "", isDamaged: false };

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
      const basis = JSON.stringify([client.chosen, client.view?.role, client.view?.enabled, client.view?.reads]);
      if (basis !== this.#basis) this.afresh();
      this.#basis = basis;
      if (client.chosen) this.#keepSoon();
      // An undo, or the end of a fight, may have raised a token that the host still has down.
      if (client.chosen && host.has.includes("down")) this.soon();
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
    const [tokens, starts] = [this.host.tokens(), this.#starts];
    const changed = [];
    this.#starts = new Map(tokens.map((token) => [token.id, JSON.stringify(token.start)]));
    for (const token of tokens) {
      if (!token.at.every((each) => Math.abs(each) < FARTHEST_CELLS)) continue;
      const facts = describe(token, view);
      now.set(token.id, JSON.stringify(facts));
      const hasTurned =
        view.tokens[token.id] && starts.get(token.id) && starts.get(token.id) !== this.#starts.get(token.id);
      const side = hasTurned && token.start ? { npc: token.start.npc } : null;
      if (!old?.has(token.id)) changed.push({ ...facts, ...side, ...this.#arrival(token, view) });
      else if (side || old.get(token.id) !== now.get(token.id)) changed.push({ ...facts, ...side });
    }
    const removed = [...(old?.keys() ?? [])].filter((id) => !now.has(id));
    if (!old) this.#told.clear();
    const gmsHost = view.role === "gm" ? this.host : null;
    const first = {
      ...(old ? removed.length && { removed } : { present: [...now.keys()] }),
      ...this.#news({ table: this.host.bounds(), scale: gmsHost?.scale?.() }),
    };
    // These name tokens, so they follow them.
    const last = {
      ...falls(tokens, view),
      ...this.#news({
        turn: gmsHost?.turn?.(),
        users: gmsHost?.accounts?.users(),
        badges: gmsHost?.accounts?.badges(),
      }),
    };
    this.#reported = now;
    /** @type {object[]} */
    const messages = [];
    while (changed.length) messages.push({ tokens: changed.splice(0, TOKENS_A_MESSAGE) });
    if (Object.keys(first).length) messages[0] = { ...messages[0], ...first };
    if (Object.keys(last).length) messages.push({ ...messages.pop(), ...last });
    await Promise.all(messages.map((message) => this.#sync(message)));
    this.#keepSoon();
  }

  /** Those that differ from the last report. @param {Record<string, unknown>} facts */
  #news(facts) {
    const news = Object.entries(facts).filter(([key, fact]) => fact && JSON.stringify(fact) !== this.#told.get(key));
    for (const [key, fact] of news) this.#told.set(key, JSON.stringify(fact));
    return Object.fromEntries(news);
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
    if (!save || save === this.#unread.save) return;
    const reply = await this.client.send("onAction", { do: "restore", save });
    this.#reported = null;
    if (reply.error) {
      if (reply.error.code === "bad_save") this.#unread = { save, isDamaged: reply.error.field === "save" };
      this.complain(reply.error.message);
    } else if (this.#duty) this.host.keepSave?.(mark, save);
  }

  async #keep() {
    const isDue = () => {
      if (this.#duty?.view.role !== "gm") return false;
      const loaded = this.host.loadedSave?.(this.#duty.mark);
      return !loaded || (loaded === this.#unread.save && this.#unread.isDamaged);
    };
    if (!this.host.keepSave || !isDue()) return;
    const reply = await this.client.ask("onAction", { do: "save" });
    if (reply?.result && this.#duty && isDue()) this.host.keepSave(this.#duty.mark, String(reply.result.save));
  }
}

/** Where the host and the view differ on who is down. @param {HostToken[]} tokens @param {View} view */
function falls(tokens, view) {
  const down = tokens
    .filter(({ id, down }) => down === !view.tokens[id]?.states.includes("down"))
    .map(({ id, down }) => ({ token: id, on: down }));
  return view.enabled && view.role === "gm" && down.length ? { down } : {};
}

/** @param {HostToken} token @param {View} view */
function describe(token, view) {
  const size = Math.min(Math.max(token.size, 0) || 0, 1000);
  const facts = view.role === "gm" ? token.facts : {};
  return { token: token.id, name: token.name.slice(0, 200), size, ...readPart(token, view.reads), ...facts };
}
