// Fits a host's walls and sights into messages that the engine can read, however large the map is.
/** @import { Point, SightStep, Wall } from "../protocol" */

const MAX_COORDINATE = 1_000_000;
// This many are over the engine's limit, so it still refuses the map with its reason, but they fit into a message.
const MAX_WALL_POINTS = 25_000;
const MAX_POINTS_PER_SIGHT = 20_000;
const MAX_POINTS_OF_ALL_SIGHTS = 80_000;
const MAX_SIGHT_STEPS = 1000;

/** @param {Point[]} points @returns {Point[]} */
const rounded = (points) => points.map(([x, y]) => [Math.round(x * 1e4) / 1e4, Math.round(y * 1e4) / 1e4]);
/** @param {Point[]} points */
const areReadable = (points) => points.every(([x, y]) => Math.max(Math.abs(x), Math.abs(y)) < MAX_COORDINATE);

/**
 * Returns the walls to report.
 * @param {Wall[]} walls
 */
export function fitWalls(walls) {
  /** @type {Wall[]} */
  const fitting = [];
  let pointsLeft = MAX_WALL_POINTS;
  for (const wall of walls) {
    const points = wall.points.slice(0, pointsLeft);
    if (points.length < 2 || !areReadable(points)) continue;
    fitting.push({ ...wall, points: rounded(points) });
    pointsLeft -= points.length;
  }
  return fitting;
}

/**
 * Returns the sights to report. A player whose sight is too intricate is taken to see nothing, which reveals nothing.
 * @param {Record<string, SightStep[]>} sights
 * @returns {Record<string, SightStep[]>}
 */
export function fitSights(sights) {
  const entries = Object.entries(sights);
  const maxPoints = Math.min(MAX_POINTS_PER_SIGHT, MAX_POINTS_OF_ALL_SIGHTS / entries.length);
  return Object.fromEntries(entries.map(([user, steps]) => [user, fitSight(steps, maxPoints)]));
}

/** @param {SightStep[]} steps @param {number} maxPoints @returns {SightStep[]} */
function fitSight(steps, maxPoints) {
  const all = steps.flatMap(({ shapes }) => shapes.flatMap(({ points, within }) => [...points, ...(within ?? [])]));
  if (all.length > maxPoints || steps.length > MAX_SIGHT_STEPS || !areReadable(all)) return [];
  return steps.map(({ operation, shapes }) => ({
    operation,
    shapes: shapes.map(({ points, within }) => ({ points: rounded(points), within: within && rounded(within) })),
  }));
}
