// Decides how the host should show each token's picture on this page, and above all which ones to hide.
/** @import { Client } from "../connection/client.js" */
/** @import { Host, TokenStyle } from "../host" */

export class TokenStyles {
  #client;
  /** False if the host hides tokens itself. */
  #shimHidesTokens;
  /** @type {Set<string>} */
  #hidden = new Set();

  /** @param {Host} host @param {Client} client */
  constructor(host, client) {
    this.#client = client;
    this.#shimHidesTokens = !host.has.includes("hiding");
  }

  /**
   * Returns a token's style. A player's view leaves hidden tokens out, so a token that is not in it is hidden.
   * @param {string} id
   * @returns {TokenStyle}
   */
  styleOf(id) {
    const client = this.#client;
    const view = client.view?.enabled ? client.view : null;
    const token = view?.tokens[id];
    const isMissing = this.#shimHidesTokens && view !== null && view.role !== "gm" && !token;
    // Without a seat the view is stale: a token created since is not hidden, and one that was hidden stays so.
    if (client.seat && isMissing) this.#hidden.add(id);
    else if (client.view && !isMissing) this.#hidden.delete(id);
    const isHiddenFromPlayers = Boolean(token?.veiled);
    return {
      hidden: this.#hidden.has(id),
      dimmed: this.#shimHidesTokens && isHiddenFromPlayers,
      carried: Boolean(token?.held_by ?? token?.rides),
      suffix: token?.suffix ?? "",
    };
  }
}
