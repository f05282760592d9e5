// A broadcast between pages, in memory.
import { Listeners } from "../../../static/js/shim/listeners.js";
import { asJson } from "./fixtures.js";

export class Network {
  /** Every broadcast so far, as `{from, message}`. */
  log = [];
  #pages = new Map();

  /** Returns the `Peers` of a new page. */
  join(name) {
    const page = { messages: new Listeners(), leaves: new Listeners() };
    this.#pages.set(name, page);
    return {
      broadcast: (message) => this.send(name, message),
      onMessage: (listener) => page.messages.add(listener),
      onLeave: (listener) => page.leaves.add(listener),
    };
  }

  send(from, message) {
    const copy = asJson(message);
    this.log.push({ from, message: copy });
    queueMicrotask(() => {
      for (const [name, page] of this.#pages) {
        if (name !== from) page.messages.emit(copy, from);
      }
    });
  }

  leave(name) {
    this.#pages.delete(name);
    for (const page of this.#pages.values()) page.leaves.emit(name);
  }

  /** The broadcasts of one type so far. */
  sent(type) {
    return this.log.map(({ message }) => message).filter((message) => message.type === type);
  }
}
