// PlanarAlly's grid and lights, as plain arithmetic.
/** @import { Point } from "../../shim/protocol" */
import { clamp, distance, interpolate } from "../../shim/geometry.js";

/** The host's world coordinates, which do not depend on the zoom. */
export const WORLD_UNITS_PER_CELL = 50;

/** @typedef {{ x: number, y: number }} WorldPoint */

/**
 * Converts world coordinates to cells.
 * @param {WorldPoint} point
 * @returns {Point}
 */
export function toCells({ x, y }) {
  return [x / WORLD_UNITS_PER_CELL, y / WORLD_UNITS_PER_CELL];
}

/**
 * Converts world coordinates that the host keeps as a pair.
 * @param {Point} pair
 */
export function pairToCells([x, y]) {
  return toCells({ x, y });
}

/**
 * Snaps a token's centre to a square grid: to the centre of a cell if its size is odd, or else to a corner.
 * @param {Point} at @param {number} size
 * @returns {Point}
 */
export function snapToGrid([x, y], size) {
  const isOdd = Math.max(Math.round(size), 1) % 2 === 1;
  const offset = isOdd ? 0.5 : 0;
  return [Math.round(x - offset) + offset, Math.round(y - offset) + offset];
}

/** @param {Point} a @param {Point} b @returns {Point} */
const subtract = (a, b) => [a[0] - b[0], a[1] - b[1]];

/** @param {Point} a @param {Point} b */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1];

/**
 * The distance from a point to the line through `corners`.
 * @param {Point[]} corners @param {WorldPoint} point
 */
export function distanceToLine(corners, { x, y }) {
  let nearest = Infinity;
  for (let i = 1; i < corners.length; i++) {
    const segment = subtract(corners[i], corners[i - 1]);
    const offset = subtract([x, y], corners[i - 1]);
    const fraction = clamp(dot(offset, segment) / (dot(segment, segment) || 1), 0, 1);
    nearest = Math.min(nearest, distance([x, y], interpolate(corners[i - 1], corners[i], fraction)));
  }
  return nearest;
}

/**
 * Whether a point is within the cone of a light, at any distance.
 * @param {{ center: WorldPoint, angle: number }} shape that carries the light. Its angle is in radians.
 * @param {{ direction: number, angle: number }} aura the cone's direction from the shape's, and its width, in degrees
 * @param {WorldPoint} point
 */
export function isInCone({ center, angle }, aura, point) {
  if (aura.angle >= 360) return true;
  const bearing = Math.atan2(point.y - center.y, point.x - center.x);
  const offAxis = bearing - angle - (aura.direction * Math.PI) / 180;
  return Math.cos(offAxis) >= Math.cos((aura.angle * Math.PI) / 360);
}
