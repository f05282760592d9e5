// Heights on a table with raised terrain, and the point of it that a pixel shows.
/** @import { Host, Plane, Surface } from "./host" */
/** @import { Point } from "./protocol" */
import { distance, isInPolygon } from "./geometry.js";

// Nobody means to stand on something narrower, so a pointer on it means the floor behind it.
const MIN_WIDTH_CELLS = 0.9;

/**
 * The height of a plane at a point.
 * @param {Plane} plane @param {Point} at
 */
export function heightOn({ height, rise }, [x, y]) {
  return height + rise[0] * x + rise[1] * y;
}

/**
 * The highest of the surfaces at a point, leaving out those above `limit`.
 * @param {Surface[]} surfaces @param {Point} at @param {number} [limit]
 */
export function surfaceAt(surfaces, at, limit = Infinity) {
  const here = surfaces.filter(({ corners, plane }) => isInPolygon(corners, at) && heightOn(plane, at) <= limit);
  return here.sort((a, b) => heightOn(a.plane, at) - heightOn(b.plane, at)).at(-1);
}

/**
 * The point that a pixel shows: on top of the nearest terrain that is there, or else on the floor.
 * @param {Host} host @param {number} x @param {number} y
 * @returns {Point}
 */
export function pointShownAt(host, x, y) {
  const onFloor = host.toTable(x, y);
  const surfaces = (host.terrain?.surfaces() ?? []).filter(isWide);
  if (!surfaces.length) return onFloor;
  const [dx, dy] = rayStep(host, onFloor);
  let nearest = { at: onFloor, height: 0 };
  for (const { corners, plane } of surfaces) {
    const height = heightOn(plane, onFloor) / (1 - plane.rise[0] * dx - plane.rise[1] * dy);
    /** @type {Point} */
    const at = [onFloor[0] + dx * height, onFloor[1] + dy * height];
    if (height > nearest.height && isInPolygon(corners, at)) nearest = { at, height };
  }
  return nearest.at;
}

/** @param {Surface} surface */
function isWide({ corners: [a, b, c] }) {
  return Math.min(distance(a, b), distance(b, c)) >= MIN_WIDTH_CELLS;
}

/**
 * How far the line from a point on the floor to the camera goes along x and y while it rises by one cell.
 * Seen from the camera, the plane at height 1 covers the floor enlarged and shifted, which two of its points determine.
 * @param {Host} host @param {Point} onFloor
 */
function rayStep(host, [x, y]) {
  const [behind, behindNext] = [x, x + 1].map((each) => host.toTable(...host.toScreen([each, y], 1)));
  const scale = behindNext[0] - behind[0];
  return [(x - behind[0]) / scale, (y - behind[1]) / scale];
}
