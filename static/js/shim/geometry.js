// Points and paths on the table, in cells.
/** @import { Point } from "./protocol" */

// Hosts round positions to whole pixels.
const SAME_PLACE_CELLS = 0.03;

/**
 * The straight-line distance between two points.
 * @param {Point} a @param {Point} b
 */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/**
 * Whether two points differ by no more than a host's rounding.
 * @param {Point} a @param {Point} b
 */
export function isSamePlace(a, b) {
  return distance(a, b) < SAME_PLACE_CELLS;
}

/**
 * The point at `fraction` of the way from one point to another.
 * @param {Point} from @param {Point} to @param {number} fraction
 * @returns {Point}
 */
export function interpolate(from, to, fraction) {
  return [from[0] + (to[0] - from[0]) * fraction, from[1] + (to[1] - from[1]) * fraction];
}

/**
 * The length of the path through `points`.
 * @param {Point[]} points
 */
export function pathLength(points) {
  return points.slice(1).reduce((sum, point, index) => sum + distance(points[index], point), 0);
}

/**
 * The point that lies `cells` along a path, or the path's end if it is shorter.
 * @param {Point[]} points at least two
 * @param {number} cells
 * @returns {Point}
 */
export function pointAlong(points, cells) {
  const [from, to, ...rest] = points;
  const length = distance(from, to);
  if (cells < length) return interpolate(from, to, cells / length);
  return rest.length ? pointAlong([to, ...rest], cells - length) : to;
}

/**
 * Limits a number to a range.
 * @param {number} value @param {number} min @param {number} max
 */
export function clamp(value, min, max) {
  return Math.min(Math.max(value, min), max);
}
