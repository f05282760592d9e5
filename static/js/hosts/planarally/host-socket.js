// Reads and writes on the page's own connection to the PlanarAlly server, which the mod API does not expose.
// It is always a WebSocket, so it is found by wrapping `WebSocket.prototype.send`. A second connection would show up
// as another client, and be sent every board again.
/** @import { HostObject } from "./internals.js" */
import { safely } from "../../shim/errors.js";
import { Listeners } from "../../shim/listeners.js";
import { eventFrame, NAMESPACE, parseFrame } from "./formats.js";

// Far above the host's own ids. The host ignores an acknowledgement that it did not ask for.
const FIRST_ACK_ID = 1e12;

/** @typedef {(event: string, data: HostObject) => unknown} Listener */

export class HostSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  #originalSend = WebSocket.prototype.send;
  #lastAckId = FIRST_ACK_ID;
  /** @type {Map<number, (answer: HostObject) => void>} */
  #pendingRequests = new Map();
  /** @type {Listeners<Parameters<Listener>>} */
  #incomingListeners = new Listeners();
  /** @type {Listeners<Parameters<Listener>>} */
  #outgoingListeners = new Listeners();

  constructor() {
    const originalSend = this.#originalSend;
    const onSend = safely(this.#onSend.bind(this));
    WebSocket.prototype.send = function (frame) {
      if (typeof frame === "string" && frame.startsWith(NAMESPACE, 2)) onSend(this, frame);
      originalSend.call(this, frame);
    };
  }

  /**
   * Listens to the server's events. The host may or may not have handled each one yet.
   * @param {Listener} listener
   */
  onIncoming(listener) {
    this.#incomingListeners.add(listener);
  }

  /**
   * Listens to the events that the host is about to send. The mod's own are left out.
   * @param {Listener} listener
   */
  onOutgoing(listener) {
    this.#outgoingListeners.add(listener);
  }

  /**
   * Sends an event, if the connection is open.
   * @param {string} event @param {object} data @param {number} [ackId]
   */
  emit(event, data, ackId) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#originalSend.call(this.#socket, eventFrame(event, data, ackId));
  }

  /**
   * Sends an event and returns the server's answer. If the connection breaks, the promise stays pending: the host
   * then loads its board again, and the mod starts over.
   * @param {string} event @param {object} data
   * @returns {Promise<HostObject>}
   */
  request(event, data) {
    const ackId = ++this.#lastAckId;
    return new Promise((resolve) => {
      this.#pendingRequests.set(ackId, resolve);
      this.emit(event, data, ackId);
    });
  }

  /** @param {WebSocket} socket @param {string} frame */
  #onSend(socket, frame) {
    if (socket !== this.#socket) {
      this.#socket = socket;
      this.#pendingRequests.clear();
      const onMessage = safely((/** @type {MessageEvent} */ message) => this.#onReceive(String(message.data)));
      socket.addEventListener("message", onMessage);
    }
    const packet = parseFrame(frame);
    if (packet?.type === "event") this.#outgoingListeners.emit(packet.event, packet.data);
  }

  /** @param {string} frame */
  #onReceive(frame) {
    const packet = parseFrame(frame);
    if (packet?.type === "event") {
      this.#incomingListeners.emit(packet.event, packet.data);
    } else if (packet?.type === "ack") {
      this.#pendingRequests.get(packet.id)?.(packet.data);
      this.#pendingRequests.delete(packet.id);
    }
  }
}
