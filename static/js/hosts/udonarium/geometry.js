// Udonarium's grid and terrain, as plain arithmetic.
/** @import { Plane, WallRole } from "../../shim/host" */
/** @import { Point, Wall } from "../../shim/protocol" */
import { boxCorners, interpolate, isInPolygon } from "../../shim/geometry.js";

export const PIXELS_PER_CELL = 50;
// A token walks under a block whose base is this many cells above it.
const HEADROOM_CELLS = 1.5;
// The host finds a height from the pointer, so one that should be 2 may be 1.998.
const HEIGHT_STEPS_PER_CELL = 20;
/** By the forks' `slopeDirection`, the direction in which a slope rises before it is rotated. @type {Point[]} */
const UPHILL = [
  [0, -1],
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
];

/**
 * A terrain, in cells. The host may show only its top ("floor"), or only its sides.
 * @typedef {object} Block
 * @property {Point[]} corners
 * @property {number} bottom
 * @property {number} top
 * @property {boolean} hasFloor
 * @property {boolean} hasSides
 * @property {Point | null} rise for a slope, how much it rises for each cell along x and along y
 * @property {WallRole} role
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
 * Adds up a height in pixels and one in cells. Either may be anything that a user has typed.
 * @param {number} pixels @param {number} cells
 */
export function heightInCells(pixels, cells) {
  const height = (pixels || 0) / PIXELS_PER_CELL + (cells || 0);
  return Math.abs(height) < 1e5 ? Math.round(height * HEIGHT_STEPS_PER_CELL) / HEIGHT_STEPS_PER_CELL : 0;
}

/**
 * The corners of a terrain, whose position is in pixels and sides in cells. It is rotated in degrees about its centre.
 * @param {{ x: number, y: number, width: number, depth: number, rotate: number }} terrain
 * @returns {Point[]}
 */
export function blockCorners({ x, y, width, depth, rotate }) {
  const cos = Math.cos((rotate * Math.PI) / 180);
  const sin = Math.sin((rotate * Math.PI) / 180);
  return boxCorners([-width / 2, -depth / 2], [width / 2, depth / 2]).map(([dx, dy]) => [
    x / PIXELS_PER_CELL + width / 2 + dx * cos - dy * sin,
    y / PIXELS_PER_CELL + depth / 2 + dx * sin + dy * cos,
  ]);
}

/**
 * How much a slope rises for each cell along x and along y.
 * @param {{ width: number, depth: number, height: number, rotate: number, direction: number }} terrain
 * @returns {Point}
 */
export function slopeRise({ width, depth, height, rotate, direction }) {
  const [x, y] = UPHILL[direction] ?? UPHILL[0];
  const steepness = height / (x ? width : depth) || 0;
  const angle = Math.atan2(y, x) + (rotate * Math.PI) / 180;
  return [steepness * Math.cos(angle), steepness * Math.sin(angle)];
}

/**
 * The plane of a block's top.
 * @param {Block} block
 * @returns {Plane}
 */
export function planeOf({ corners, bottom, top, rise }) {
  if (!rise) return { height: top, rise: [0, 0] };
  const [x, y] = interpolate(corners[0], corners[2], 0.5);
  return { height: (bottom + top) / 2 - rise[0] * x - rise[1] * y, rise };
}

/** The height of a block's top at a point. @param {Block} block @param {Point} at */
export function topAt(block, [x, y]) {
  const { height, rise } = planeOf(block);
  return heightInCells(0, height + rise[0] * x + rise[1] * y);
}

/**
 * Whether a token at this elevation walks under the block.
 * @param {Block} block @param {number} elevation
 */
export function isOverhead(block, elevation) {
  return wallOf(block) !== null && block.bottom - elevation >= HEADROOM_CELLS;
}

/**
 * Returns a block's outline as a wall, or null. Unless a GM has said so, a slope or a bare floor is no wall.
 * @param {Block} block
 * @returns {Wall | null}
 */
export function wallOf({ corners, bottom, top, hasSides, rise, role }) {
  if (role === "none" || (role === "auto" && (rise || !hasSides))) return null;
  const wall = { points: corners, closed: true, top };
  if (role === "auto") return { ...wall, bottom };
  // One that is only drawn on the floor has no top from which to cross it.
  return { ...wall, top: top > 0 ? top : null, forced: true, moves: role === "wall" };
}

/**
 * Returns the height of the highest floor at a point, or 0. A block high above `elevation` is left overhead.
 * @param {Block[]} blocks @param {Point} at @param {number} elevation
 */
export function groundHeight(blocks, at, elevation) {
  const here = blocks.filter((block) => block.hasFloor && isInPolygon(block.corners, at));
  let height = 0;
  for (const block of here.sort((a, b) => a.bottom - b.bottom)) {
    if (!isOverhead(block, Math.max(height, elevation))) height = Math.max(height, topAt(block, at));
  }
  return height;
}
