// Keeps a ruled move on the table, and on this side of the host's walls.
/** @import { Host } from "../host" */
/** @import { Point } from "../protocol" */
import { clamp } from "../geometry.js";

/**
 * Returns how far towards `to` the host's table lets a token of this size go.
 * @param {Host} host @param {string} token @param {number} size @param {Point} from @param {Point} to
 * @returns {Point}
 */
export function reachableSpot(host, token, size, from, to) {
  const bounds = host.bounds();
  /** @param {number} value @param {number} [length] */
  const within = (value, length) => (length && length >= size ? clamp(value, size / 2, length - size / 2) : value);
  /** @type {Point} */
  const onTable = [within(to[0], bounds?.width), within(to[1], bounds?.height)];
  return host.stopAtWalls?.(token, from, onTable) ?? onTable;
}
