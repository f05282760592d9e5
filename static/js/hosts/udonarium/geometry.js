// Udonarium's grid and terrain, as plain arithmetic.
/** @import { Point } from "../../shim/protocol" */

export const PIXELS_PER_CELL = 50;

/**
 * A terrain block. Its corner and `posZ` are in pixels, its sides in cells, and it is rotated in degrees about its centre.
 * @typedef {{ location: { x: number, y: number }, posZ: number, width: number, depth: number, height: number, rotate: number }} Terrain
 */

/**
 * Snaps a token's centre as the host does, which puts its corner on a half cell.
 * @param {Point} at @param {number} size
 * @returns {Point}
 */
export function snapToGrid([x, y], size) {
  const snap = (/** @type {number} */ centre) => Math.round((centre - size / 2) * 2) / 2 + size / 2;
  return [snap(x), snap(y)];
}

/**
 * Returns the height in pixels of the highest terrain at a point, or 0.
 * @param {Terrain[]} terrains @param {Point} at
 */
export function groundHeight(terrains, at) {
  const under = terrains.filter((terrain) => covers(terrain, at));
  return Math.max(0, ...under.map((terrain) => terrain.posZ + terrain.height * PIXELS_PER_CELL));
}

/** @param {Terrain} terrain @param {Point} at */
function covers({ location, width, depth, rotate }, [x, y]) {
  const dx = x - location.x / PIXELS_PER_CELL - width / 2;
  const dy = y - location.y / PIXELS_PER_CELL - depth / 2;
  const cos = Math.cos((rotate * Math.PI) / 180);
  const sin = Math.sin((rotate * Math.PI) / 180);
  return Math.abs(dx * cos + dy * sin) < width / 2 && Math.abs(dy * cos - dx * sin) < depth / 2;
}
