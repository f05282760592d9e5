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

/**
 * The corners of the upright rectangle between two points.
 * @param {Point} low @param {Point} high
 * @returns {Point[]}
 */
export function boxCorners(low, high) {
  return [low, [high[0], low[1]], high, [low[0], high[1]]];
}

/**
 * Whether a point is inside a polygon. As on a canvas, a part that the outline goes round twice is inside.
 * @param {Point[]} polygon @param {Point} point
 */
export function isInPolygon(polygon, [x, y]) {
  let windings = 0;
  for (const [index, [x0, y0]] of polygon.entries()) {
    const [x1, y1] = polygon[(index + 1) % polygon.length];
    const spansRay = y0 > y !== y1 > y;
    if (spansRay && x < x0 + ((x1 - x0) * (y - y0)) / (y1 - y0)) windings += Math.sign(y1 - y0);
  }
  return windings !== 0;
}

/**
 * Whether two convex polygons overlap. They do unless a line along one of their edges runs between them.
 * @param {Point[]} a @param {Point[]} b
 */
export function doOverlap(a, b) {
  return [a, b].every((polygon) =>
    polygon.every(([x0, y0], index) => {
      const [x1, y1] = polygon[(index + 1) % polygon.length];
      const [onA, onB] = [a, b].map((points) => points.map(([x, y]) => x * (y1 - y0) - y * (x1 - x0)));
      return Math.max(...onA) > Math.min(...onB) && Math.max(...onB) > Math.min(...onA);
    }),
  );
}
