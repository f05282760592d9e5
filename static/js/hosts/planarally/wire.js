/** @import { Native } from "./seams.js" */
import { safely } from "../../shim/safely.js";

const NAMESPACE = "/planarally,";
const FRAME = /^4([23])\/planarally,(\d*)(\[.*)$/s;
// Far above the host's own numbers. It ignores an answer that it did not ask for.
const FIRST_QUESTION = 1e12;

/** @typedef {(event: string, data: Native) => unknown} Listener */

/**
 * The page's own connection to the PlanarAlly server, which mods are not handed. It is always a WebSocket, so we
 * meet it at its next `send`. A second connection would show as another client, and be sent every board again.
 */
export class Wire {
  /** @type {WebSocket | null} */
  #socket = null;
  #send = WebSocket.prototype.send;
  #asked = FIRST_QUESTION;
  /** @type {Map<number, (answer: Native) => void>} */
  #open = new Map();
  /** @type {Listener[]} */
  #heard = [];
  /** @type {Listener[]} */
  #said = [];

  constructor() {
    const [send, note] = [this.#send, safely(this.#note.bind(this))];
    WebSocket.prototype.send = function (frame) {
      if (typeof frame === "string" && frame.startsWith(NAMESPACE, 2)) note(this, frame);
      send.call(this, frame);
    };
  }

  /** What the server tells this page. The host may or may not have acted on it yet. @param {Listener} listener */
  onHeard(listener) {
    this.#heard.push(safely(listener));
  }

  /** What the host is about to tell the server. Our own messages are left out. @param {Listener} listener */
  onSaid(listener) {
    this.#said.push(safely(listener));
  }

  /** @param {string} event @param {object} data @param {number | ""} number */
  say(event, data, number = "") {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#send.call(this.#socket, `42${NAMESPACE}${number}${JSON.stringify([event, data])}`);
  }

  /**
   * If the link breaks this never settles. The host then loads its board again, and we start over.
   * @param {string} event @param {object} data
   * @returns {Promise<Native>}
   */
  ask(event, data) {
    return new Promise((resolve) => {
      this.#open.set(++this.#asked, resolve);
      this.say(event, data, this.#asked);
    });
  }

  /** @param {WebSocket} socket @param {string} frame */
  #note(socket, frame) {
    if (socket !== this.#socket) {
      this.#socket = socket;
      this.#open.clear();
      socket.addEventListener(
        "message",
        safely((message) => this.#read(String(message.data), this.#heard)),
      );
    }
    this.#read(frame, this.#said);
  }

  /** @param {string} frame @param {Listener[]} listeners */
  #read(frame, listeners) {
    const [, kind, number, content] = FRAME.exec(frame) ?? [];
    if (kind === "2") {
      const [event, data] = JSON.parse(content);
      for (const listener of listeners) listener(event, data);
    } else if (kind === "3" && listeners === this.#heard) {
      this.#open.get(Number(number))?.(JSON.parse(content)[0]);
      this.#open.delete(Number(number));
    }
  }
}
