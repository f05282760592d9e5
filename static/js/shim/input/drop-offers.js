// Opens the band that follows a move: once for all the tokens of a group drag, and only after any interrupts.
/** @import { Client } from "../connection/client.js" */
/** @import { AnyResult } from "../connection/requests" */
/** @import { Panels } from "../render/panels.js" */
import { hasRevision1 } from "../connection/revision.js";

/**
 * One token's move, once it is over.
 * @typedef {object} Arrival
 * @property {string} token
 * @property {number | null} zone the token's zone before the move
 * @property {string | null} onto the token on whose picture it was dropped
 * @property {string} [status] how the move has ended
 * @property {boolean} mayEngage
 */

export class DropOffers {
  #client;
  #panels;
  #onAllMovesOver;
  /** @type {Arrival[]} */
  #arrivals = [];
  #movesUnderway = 0;

  /**
   * @param {Client} client @param {Panels} panels
   * @param {() => void} onAllMovesOver called when a move ends and no other is under way
   */
  constructor(client, panels, onAllMovesOver) {
    this.#onAllMovesOver = onAllMovesOver;
    this.#client = client;
    this.#panels = panels;
  }

  /**
   * Makes a move, and opens the band unless other moves are still under way.
   * @param {string} token
   * @param {() => Promise<AnyResult | undefined>} move resolves when the move is over
   * @param {{ over?: string | null, companions?: string[] }} [known] the token under the pointer, and others of its group
   */
  async after(token, move, { over, companions = [] } = {}) {
    const zone = this.#client.view?.tokens[token]?.zone ?? null;
    this.#movesUnderway += 1;
    const result = await move().finally(() => {
      this.#movesUnderway -= 1;
    });
    if (result) {
      const status = result.move?.status;
      const mayEngage = status === "waiting" || Boolean(result.engage?.length);
      this.#arrivals.push({ token, zone, onto: result.onto ?? over ?? null, status, mayEngage });
      this.#arrivals.push(...companions.map((each) => ({ token: each, zone: null, onto: null, mayEngage: false })));
    }
    if (this.#movesUnderway) return;
    this.#onAllMovesOver();
    this.#open(this.#arrivals.splice(0));
  }

  /** @param {Arrival[]} arrivals */
  #open(arrivals) {
    const first = arrivals.find((each) => each.onto) ?? arrivals.find((each) => each.mayEngage);
    if (!first) return;
    const { token, zone, onto, status } = first;
    const companions = arrivals.filter((each) => each !== first).map((each) => each.token);
    const values = hasRevision1(this.#client.view) ? { token, zone, onto, status, companions } : { token };
    this.#panels.show({ panel: "engage", values });
  }
}
