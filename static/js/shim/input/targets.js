// The tokens that this user is aiming at. They are the host's own targets, if it has any, or else kept here.
/** @import { Client } from "../connection/client.js" */
/** @import { Host } from "../host" */

const MAX_TARGETS = 100;

export class Targets {
  #host;
  #client;
  #onChange;
  /** @type {Set<string>} */
  #targets = new Set();

  /** @param {Host} host @param {Client} client @param {() => void} onChange */
  constructor(host, client, onChange) {
    this.#host = host;
    this.#client = client;
    this.#onChange = onChange;
  }

  /** Returns the targets that are in this user's view. */
  list() {
    const targets = this.#host.targets?.list() ?? [...this.#targets];
    return targets.filter((token) => this.#client.view?.tokens[token]).slice(-MAX_TARGETS);
  }

  /** @param {string} token */
  toggle(token) {
    if (this.#host.targets) this.#host.targets.toggle(token);
    else if (this.#targets.has(token)) this.#targets.delete(token);
    else this.#targets.add(token);
    this.#onChange();
  }
}
