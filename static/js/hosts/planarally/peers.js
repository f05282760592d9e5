// Broadcasts between the pages in one location, by saving a data block that the server passes on to the others.
//
// Each save is an envelope. Shims of different releases meet in one location, so its keys must not change.
//
//   from, location, card   the sending page, its location and its `PeerStatus`. Every envelope has these
//   hello, bye             the page has joined or left
//   roll                   asks every page to check who is still here
//   messages               what the shim has broadcast
/** @import { Peers } from "../../shim/host" */
/** @import { HostSocket } from "./host-socket.js" */
/** @import { HostObject } from "./internals.js" */
/** @import { ModData } from "./mod-data.js" */
import { Listeners } from "../../shim/listeners.js";
import { randomId } from "../../shim/random-id.js";
import { debounce } from "../../shim/scheduling.js";

const BLOCK = "bus";
// Long enough for the server to have moved those who are changing location, so that their answers go to the new one.
const PRESENCE_ANSWER_DELAY_MS = 500;
const PRESENCE_TIMEOUT_MS = 4000;

/**
 * What a page says about itself. Nothing proves it, so no permission depends on it.
 * @typedef {{ player: number, isDm: boolean, seated: boolean }} PeerStatus
 */

/** @implements {Peers} */
export class LocationPeers {
  #modData;
  #onChange;
  /** @type {Map<string, PeerStatus>} */
  #statuses = new Map();
  /** This page. Null between locations. @type {{ id: string, location: number, status: PeerStatus } | null} */
  #self = null;
  /** @type {object[]} */
  #outgoing = [];
  /** The peers who have not answered the presence check yet. @type {Set<string>} */
  #unanswered = new Set();
  /** @type {Listeners<[Record<string, unknown>, string]>} */
  #messageListeners = new Listeners();
  /** @type {Listeners<[string]>} */
  #leaveListeners = new Listeners();

  #removeUnansweredLater = debounce(PRESENCE_TIMEOUT_MS, () => {
    for (const peer of this.#unanswered) this.#remove(peer);
  });

  /** @param {ModData} modData @param {HostSocket} socket @param {() => void} onChange */
  constructor(modData, socket, onChange) {
    this.#modData = modData;
    this.#onChange = onChange;
    modData.onBlock((name, envelope) => {
      if (name === BLOCK) this.#receive(envelope);
    });
    // The server does not tell players who has disconnected, nor anybody who has changed location.
    socket.onIncoming((event) => {
      if (event === "Client.Disconnected") this.#checkPresence();
    });
    socket.onOutgoing((event) => {
      if (!/^Location\.(Change|New|Clone)$/.test(event)) return;
      this.#send({ roll: true });
      this.#checkPresence();
    });
    addEventListener("pagehide", () => this.#send({ bye: true }));
  }

  /** The other pages that have a seat in the room. */
  get seated() {
    return [...this.#statuses.values()].filter((status) => status.seated);
  }

  /** @param {number} location @param {PeerStatus} status */
  async join(location, status) {
    const self = { id: randomId(), location, status };
    this.#self = self;
    if (status.isDm) await this.#modData.saveOrCreateBlock(BLOCK, {});
    if (this.#self === self) this.#send({ hello: true });
  }

  leave() {
    this.#send({ bye: true });
    this.#self = null;
    for (const peer of this.#statuses.keys()) this.#remove(peer);
  }

  /** @param {boolean} seated */
  setSeated(seated) {
    if (!this.#self || this.#self.status.seated === seated) return;
    this.#self.status.seated = seated;
    this.#sendStatus();
  }

  /** @param {object} message */
  broadcast(message) {
    // Each save is a write to the host's database, so the messages of one task share an envelope.
    if (!this.#outgoing.length) queueMicrotask(() => this.#send({ messages: this.#outgoing.splice(0) }));
    this.#outgoing.push(message);
  }

  /** @type {Peers["onMessage"]} */
  onMessage(listener) {
    return this.#messageListeners.add(listener);
  }

  /** @type {Peers["onLeave"]} */
  onLeave(listener) {
    return this.#leaveListeners.add(listener);
  }

  /** @param {object} content */
  #send(content) {
    if (!this.#self) return;
    const { id, location, status } = this.#self;
    this.#modData.saveBlock(BLOCK, { from: id, location, card: status, ...content });
  }

  #sendStatus() {
    this.#send({});
  }

  /** @param {HostObject} envelope */
  #receive({ from, location, card: status, hello, bye, roll: asksForPresenceCheck, messages }) {
    if (!this.#self || location !== this.#self.location || typeof from !== "string") return;
    if (bye) {
      this.#remove(from);
      return;
    }
    const hasChanged = JSON.stringify(status) !== JSON.stringify(this.#statuses.get(from));
    this.#statuses.set(from, Object(status));
    this.#unanswered.delete(from);
    if (hello) this.#sendStatus();
    if (asksForPresenceCheck) this.#checkPresence();
    if (hasChanged) this.#onChange();
    if (!Array.isArray(messages)) return;
    for (const message of messages) this.#messageListeners.emit(Object(message), from);
  }

  /** Every page does this at about the same time: it sends its own status, and removes the peers who send none. */
  #checkPresence() {
    this.#unanswered = new Set(this.#statuses.keys());
    setTimeout(() => this.#sendStatus(), PRESENCE_ANSWER_DELAY_MS);
    this.#removeUnansweredLater();
  }

  /** @param {string} peer */
  #remove(peer) {
    this.#unanswered.delete(peer);
    if (!this.#statuses.delete(peer)) return;
    this.#leaveListeners.emit(peer);
    this.#onChange();
  }
}
