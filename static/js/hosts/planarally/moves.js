/** @import { Shim } from "../../shim/host" */
/** @import { Point } from "../../shim/protocol" */
/** @import { Board, Piece } from "./board.js" */
/** @import { Native } from "./seams.js" */
/** @import { Wire } from "./wire.js" */
import { safely } from "../../shim/safely.js";
import { isSamePlace } from "../../shim/view.js";
import { CELL, inCells } from "./seams.js";

const MOVED = "Shapes.Position.Update";
// The server does not pass on whether a step was a drag's last.
const AT_REST_MS = 1500;

/** Pictures that move: by this user, by others, and by the rules. */
export class Moves {
  /** The timer of each token that is in motion. @type {Map<string, number>} */
  #busy = new Map();

  /** @param {Board} board @param {Wire} wire */
  constructor(board, wire) {
    this.board = board;
    this.wire = wire;
  }

  /** @param {Shim} shim @param {(piece: Piece) => boolean} mayStray whether somebody who reports no drops may move it */
  watch(shim, mayStray) {
    this.wire.onSaid((event, data) => {
      for (const piece of event === MOVED ? this.#among(data.shapes) : []) {
        const [at, known] = [inCells(piece.shape.center), shim.known(piece.id)];
        // Turning a token sends its position too.
        if (data.temporary) this.#stir(piece.id, () => {});
        else if (!known || !isSamePlace(at, known.at)) shim.dropped(piece.id, at);
      }
    });
    this.wire.onHeard((event, data) => {
      for (const piece of event === MOVED ? this.#among(data) : []) {
        this.#stir(piece.id, () => mayStray(piece) && shim.strayed(piece.id));
      }
    });
  }

  /** @param {string} token */
  isBusy(token) {
    return this.#busy.has(token);
  }

  /** Only a DM's page may do this: the server shows anybody's move, but saves only an owner's. @param {string} token @param {Point} at */
  place(token, at) {
    const shape = this.board.pieces.get(token)?.shape;
    if (!shape) return;
    const [dx, dy] = [at[0] * CELL - shape.center.x, at[1] * CELL - shape.center.y];
    const position = { angle: shape.angle, points: [[shape.refPoint.x + dx, shape.refPoint.y + dy]] };
    shape.setPositionRepresentation(position);
    this.wire.say(MOVED, { shapes: [{ uuid: this.board.seams.getGlobalId(shape.id), position }], temporary: false });
  }

  /** @param {Native[]} updates */
  #among(updates) {
    const moved = new Set(updates.map(({ uuid }) => uuid));
    return [...this.board.pieces.values()].filter(({ shape }) => moved.has(this.board.seams.getGlobalId(shape.id)));
  }

  /** @param {string} token @param {() => unknown} atRest */
  #stir(token, atRest) {
    clearTimeout(this.#busy.get(token));
    const rest = safely(() => {
      this.#busy.delete(token);
      return atRest();
    });
    this.#busy.set(token, setTimeout(rest, AT_REST_MS));
  }
}
