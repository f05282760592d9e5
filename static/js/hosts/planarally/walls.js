// Reads the shapes that block movement or sight on the fight's floor. A door is one of them while it is shut.
/** @import { Point, Wall } from "../../shim/protocol" */
/** @import { Board } from "./board.js" */
/** @import { HostObject } from "./internals.js" */
import { pairToCells } from "./geometry.js";

/**
 * Returns the walls. A token that blocks is none, unless it is a door: nobody could engage it through its own outline.
 * @param {Board} board
 * @returns {Wall[]}
 */
export function readWalls(board) {
  const { visionState, idMap, systems } = board.internals;
  const blockers = (/** @type {string} */ what) => new Set(visionState.getBlockers(what, board.floor?.id));
  const [movement, vision] = [blockers("movement"), blockers("vision")];
  const tokens = new Set(Array.from(board.pieces.values(), ({ shape }) => shape));
  return [...new Set([...movement, ...vision])]
    .sort((a, b) => a - b)
    .flatMap((id) => {
      const shape = idMap.get(id);
      // Players' pages do not have the DM's layer, so the host does not stop them at what is on it.
      if (!shape || shape.layerName === "dm" || (tokens.has(shape) && !systems.door.isDoor(id))) return [];
      return outlinesOf(visionState, shape).map((line) => ({
        ...line,
        moves: movement.has(id),
        sight: vision.has(id),
      }));
    });
}

/**
 * Has the host work out a shape's lines, as it does for its own triangulation. A map can bring them in an SVG file.
 * @param {HostObject} visionState @param {HostObject} shape
 */
function outlinesOf(visionState, shape) {
  /** @type {{ points: Point[], closed: boolean }[]} */
  const lines = [];
  /** @param {string} _target @param {HostObject} _shape @param {Point[]} path @param {boolean} closed */
  const collect = (_target, _shape, path, closed) => {
    if (path.length > 1) lines.push({ points: path.map(pairToCells), closed });
  };
  // Reading `points` brings the outline up to date.
  if (shape.points) visionState.triangulateShape.call({ triangulatePath: collect }, "movement", shape);
  return lines;
}
