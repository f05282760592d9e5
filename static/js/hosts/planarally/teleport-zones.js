// Lets the tokens that this user moves use PlanarAlly's teleport zones.
//
// The host looks for a zone under a token when its own drag ends. Under the rules, a move may have no such drag, or end
// somewhere else. So the host's check is run once the move has been ruled on and the picture has arrived. The host does
// the rest: rights, prompts and requests.
/** @import { Shim } from "../../shim/host" */
/** @import { Board, Piece } from "./board.js" */
/** @import { HostObject } from "./internals.js" */
/** @import { Moves } from "./moves.js" */
import { safely } from "../../shim/errors.js";
import { isSamePlace } from "../../shim/geometry.js";
import { singleFlight } from "../../shim/scheduling.js";
import { pollUntil } from "./polling.js";

export class TeleportZones {
  #board;
  #moves;
  #shim;
  /** The host's own check. @type {(shapes: HostObject[]) => Promise<void>} */
  #checkZones;
  /** The tokens that have been moved, and are yet to be checked. @type {Set<string>} */
  #moved = new Set();

  #checkMoved = singleFlight(async () => {
    await this.#moves.whenDropsAreRuled();
    // The tokens of a group are checked together, because the host offers one prompt for all of them.
    await pollUntil(() => this.#travellers.every((piece) => this.#hasArrived(piece)));
    // With no DM's page to move it, a picture never arrives.
    const arrived = this.#travellers.filter((piece) => this.#hasArrived(piece));
    this.#moved.clear();
    if (arrived.length) await this.#checkZones(arrived.map(({ shape }) => shape));
  });

  /** @param {Board} board @param {Moves} moves @param {Shim} shim */
  constructor(board, moves, shim) {
    this.#board = board;
    this.#moves = moves;
    this.#shim = shim;
    const { tp } = board.internals.systems;
    this.#checkZones = tp.checkTeleport.bind(tp);
    const postponeTokens = safely(this.#postponeTokens.bind(this));
    tp.checkTeleport = async (/** @type {HostObject[]} */ shapes) => {
      const others = postponeTokens(shapes) ?? shapes;
      await this.#checkZones(others);
    };
  }

  /**
   * Runs the host's check on a token, once its picture has arrived.
   * @param {string} token
   */
  checkOnArrival(token) {
    this.#moved.add(token);
    this.#checkMoved();
  }

  /** Queues the shapes that the rules may still move, and returns the others. @param {HostObject[]} shapes */
  #postponeTokens(shapes) {
    const postponed = new Set();
    for (const { id, shape, base } of this.#board.pieces.values()) {
      if (!shapes.includes(shape) || !this.#shim.tokenView(id)) continue;
      this.checkOnArrival(id);
      for (const part of [base, ...(base.variants ?? [])]) postponed.add(part.id);
    }
    return shapes.filter((shape) => !postponed.has(shape.id));
  }

  /** The moved tokens, their mounts, and whoever those carry. */
  get #travellers() {
    const shim = this.#shim;
    const walkers = new Set([...this.#moved].flatMap((token) => [token, shim.tokenView(token)?.rides ?? token]));
    return [...this.#board.pieces.values()].filter(({ id }) => {
      const view = shim.tokenView(id);
      const isCarried = walkers.has(view?.held_by ?? view?.rides ?? "") && !view?.states.includes("immobile");
      return walkers.has(id) || isCarried;
    });
  }

  /** Whether the picture is where the rules have the token. @param {Piece} piece */
  #hasArrived({ id }) {
    const position = this.#board.position(id);
    const view = this.#shim.tokenView(id);
    return position !== null && (!view || isSamePlace(position, view.at));
  }
}
