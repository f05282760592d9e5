// Keeps a ruled move on the table.
/** @import { Bounds } from "../host" */
/** @import { Point } from "../protocol" */
import { clamp } from "../geometry.js";

/**
 * Returns the nearest point to `to` at which a token of this size is whole on the table.
 * @param {Bounds | null} bounds @param {number} size @param {Point} to
 * @returns {Point}
 */
export function keepOnTable(bounds, size, to) {
  /** @param {number} value @param {number} [length] */
  const within = (value, length) => (length && length >= size ? clamp(value, size / 2, length - size / 2) : value);
  return [within(to[0], bounds?.width), within(to[1], bounds?.height)];
}
