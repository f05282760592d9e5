// Stops moves at PlanarAlly's walls. The host does so only for its own drags, which planned and ghost moves are not.
/** @import { Point } from "../../shim/protocol" */
/** @import { Board } from "./board.js" */
import { stopBeforeWalls, toCells } from "./geometry.js";

/**
 * Returns how far a token gets in a straight line.
 * @param {Board} board @param {string} token @param {Point} from @param {Point} to
 * @returns {Point}
 */
export function stopAtWalls(board, token, from, to) {
  const { visionState, idMap } = board.internals;
  const mover = board.pieces.get(token)?.shape;
  if (!mover) return to;
  const walls = [];
  for (const id of visionState.getBlockers("movement", mover.floorId)) {
    const wall = idMap.get(id);
    if (!wall || wall === mover) continue;
    /** @type {Point[]} */
    const corners = wall.points.map((/** @type {Point} */ [x, y]) => toCells({ x, y }));
    if (wall.isClosed) corners.push(corners[0]);
    walls.push(corners);
  }
  return stopBeforeWalls(from, to, walls);
}
