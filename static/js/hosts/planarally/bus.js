/** @import { Peers } from "../../shim/host" */
/** @import { Channels } from "./channels.js" */
/** @import { Native } from "./seams.js" */
import { randomId } from "../../shim/identity.js";
import { afterPause, safely } from "../../shim/safely.js";

const BLOCK = "bus";
// Long enough for the server to have moved those who are changing location, so that their answers go elsewhere.
const ANSWER_AFTER_MS = 500;
const ANSWER_WITHIN_MS = 4000;

/** What a page says of itself. Nothing proves it, so it only words notices. @typedef {{ player: number, isDm: boolean, seated: boolean }} Card */

/**
 * Broadcasts among the pages in one location, by saving a data block.
 * @implements {Peers}
 */
export class Bus {
  /** @type {Map<string, Card>} */
  peers = new Map();
  /** Null between locations. @type {{ from: string, location: number, card: Card } | null} */
  #self = null;
  /** @type {object[]} */
  #outgoing = [];
  /** Those who have not answered the roll call. @type {Set<string>} */
  #silent = new Set();
  /** @type {Set<(message: Record<string, unknown>, from: string) => void>} */
  #readers = new Set();
  /** @type {Set<(peer: string) => void>} */
  #mourners = new Set();

  /** @param {Channels} channels @param {() => void} changed */
  constructor(channels, changed) {
    this.channels = channels;
    this.changed = changed;
    channels.onBlock((name, envelope) => name === BLOCK && this.#open(envelope));
    // The server does not tell players whose connection has gone, nor anybody who has changed location.
    channels.wire.onHeard((event) => event === "Client.Disconnected" && this.#callRoll());
    channels.wire.onSaid((event) => {
      if (!/^Location\.(Change|New|Clone)$/.test(event)) return;
      this.#post({ roll: true });
      this.#callRoll();
    });
    addEventListener("pagehide", () => this.#post({ bye: true }));
  }

  /** @param {number} location @param {Card} card */
  async join(location, card) {
    const self = { from: randomId(), location, card };
    this.#self = self;
    if (card.isDm) await this.channels.saveOrCreate(BLOCK, {});
    if (this.#self === self) this.#post({ hello: true });
  }

  leave() {
    this.#post({ bye: true });
    this.#self = null;
    for (const peer of this.peers.keys()) this.#forget(peer);
  }

  /** @param {boolean} seated */
  announce(seated) {
    if (!this.#self || this.#self.card.seated === seated) return;
    this.#self.card.seated = seated;
    this.#post({});
  }

  /** @param {object} message */
  broadcast(message) {
    // Each save is a write to the host's database, so messages of one moment share it.
    if (this.#outgoing.push(message) === 1) queueMicrotask(() => this.#post({ messages: this.#outgoing.splice(0) }));
  }

  /** @type {Peers["onMessage"]} */
  onMessage(listener) {
    return subscribe(this.#readers, safely(listener));
  }

  /** @type {Peers["onLeave"]} */
  onLeave(listener) {
    return subscribe(this.#mourners, safely(listener));
  }

  /** @param {object} content */
  #post(content) {
    if (this.#self) this.channels.save(BLOCK, { ...this.#self, ...content });
  }

  /** @param {Native} envelope */
  #open({ from, location, card, hello, bye, roll, messages }) {
    if (!this.#self || location !== this.#self.location || typeof from !== "string") return;
    if (bye) return this.#forget(from);
    const isNews = JSON.stringify(card) !== JSON.stringify(this.peers.get(from));
    this.peers.set(from, Object(card));
    this.#silent.delete(from);
    if (hello) this.#post({});
    if (roll) this.#callRoll();
    if (isNews) this.changed();
    for (const message of Array.isArray(messages) ? messages : []) {
      for (const reader of [...this.#readers]) reader(Object(message), from);
    }
  }

  #callRoll() {
    this.#silent = new Set(this.peers.keys());
    setTimeout(() => this.#post({}), ANSWER_AFTER_MS);
    this.#closeRoll();
  }

  #closeRoll = afterPause(ANSWER_WITHIN_MS, () => {
    for (const peer of this.#silent) this.#forget(peer);
  });

  /** @param {string} peer */
  #forget(peer) {
    this.#silent.delete(peer);
    if (!this.peers.delete(peer)) return;
    for (const mourner of [...this.#mourners]) mourner(peer);
    this.changed();
  }
}

/** @template T @param {Set<T>} listeners @param {T} listener */
function subscribe(listeners, listener) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}
