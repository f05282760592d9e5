// Our own messages between the pages of an Udonarium room, over its event bus.
/** @import { Peers } from "../../shim/host" */
/** @import { Internals } from "./internals.js" */

export const EVENT = "ENGAGEMENT_ZONES";

export class PeerMessages {
  #internals;
  /** The peers to whom a direct link has opened since this script started. @type {Set<string>} */
  #linked = new Set();

  /** @param {Internals} internals */
  constructor(internals) {
    this.#internals = internals;
    internals.on("CONNECT_PEER", (event) => event.isSendFromSelf && this.#linked.add(event.data.peerId), 0);
    internals.on("DISCONNECT_PEER", (event) => this.#linked.delete(event.data.peerId), 0);
  }

  /**
   * The host silently drops a message for a peer that it has no direct link to, so that one goes to everybody.
   * @type {Peers["broadcast"]}
   */
  broadcast(message, to) {
    this.#internals.bus.call(EVENT, message, to && this.#linked.has(to) ? to : undefined);
  }

  /** @type {Peers["onMessage"]} */
  onMessage(listener) {
    return this.#internals.on(EVENT, (event) => {
      if (!event.isSendFromSelf) listener(Object(event.data), event.sendFrom);
    });
  }
}
