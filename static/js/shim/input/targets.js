// The tokens that this user is aiming at. They are the host's own targets, if it has any, or else kept here.
// They are cleared when a turn ends.
/** @import { Client } from "../connection/client.js" */
/** @import { Host } from "../host" */
/** @import { View } from "../protocol" */

const MAX_TARGETS = 100;

export class Targets {
  #host;
  #client;
  #onChange;
  /** @type {Set<string>} */
  #targets = new Set();
  /** @type {View | null} */
  #lastView = null;

  /** @param {Host} host @param {Client} client @param {() => void} onChange */
  constructor(host, client, onChange) {
    this.#host = host;
    this.#client = client;
    this.#onChange = onChange;
    client.onUpdate(() => {
      if (this.#lastView && client.view && hasTurnEnded(this.#lastView, client.view)) this.#clear();
      this.#lastView = client.view;
    });
  }

  #clear() {
    for (const token of this.list()) this.toggle(token);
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

/** @param {View} before @param {View} after */
function hasTurnEnded(before, after) {
  if (before.round !== after.round) return before.round > 0;
  return Object.entries(after.tokens).some(([id, token]) => token.acted && before.tokens[id]?.acted === false);
}
