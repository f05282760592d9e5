/** @import { Point } from "../../shim/protocol" */
/** @import { Board } from "./board.js" */
import { distance } from "../../shim/view.js";
import { CELL } from "./seams.js";

const CLEARANCE_CELLS = 0.5;

/**
 * How far a token gets along a straight leg. A planned move is no drag of the host's, so its walls would not stop it.
 * @param {Board} board @param {string} token @param {Point} from @param {Point} to
 * @returns {Point}
 */
export function upToWalls(board, token, from, to) {
  const { visionState, idMap } = board.seams;
  const mover = board.pieces.get(token)?.shape;
  if (!mover) return to;
  let first = Number.POSITIVE_INFINITY;
  for (const id of visionState.getBlockers("movement", mover.floorId)) {
    const wall = idMap.get(id);
    if (!wall || wall === mover) continue;
    /** @type {Point[]} */
    const corners = wall.points.map((/** @type {Point} */ [x, y]) => [x / CELL, y / CELL]);
    if (wall.isClosed) corners.push(corners[0]);
    for (let i = 1; i < corners.length; i++) first = Math.min(first, crossing(from, to, corners[i - 1], corners[i]));
  }
  if (first > 1) return to;
  const share = Math.max(first - CLEARANCE_CELLS / distance(from, to), 0);
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

/** The share of the leg at which it meets an edge, or infinity. @param {Point} from @param {Point} to @param {Point} a @param {Point} b */
function crossing(from, to, a, b) {
  const [lx, ly, ex, ey] = [to[0] - from[0], to[1] - from[1], b[0] - a[0], b[1] - a[1]];
  const [ox, oy, cross] = [a[0] - from[0], a[1] - from[1], lx * ey - ly * ex];
  const [onLeg, onEdge] = [(ox * ey - oy * ex) / cross, (ox * ly - oy * lx) / cross];
  return onLeg > 0 && onEdge >= 0 && onEdge <= 1 ? onLeg : Number.POSITIVE_INFINITY;
}
