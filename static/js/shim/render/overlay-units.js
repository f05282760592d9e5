// The overlay's scale, and the measures that its shapes and labels share.
/** @import { Point, TokenView, View, ZoneView } from "../protocol" */

export const UNITS_PER_CELL = 50;
const RING_MARGIN_CELLS = 0.2;

/** Converts cells to the overlay's units. @param {number} cells */
export const toUnits = (cells) => Math.round(cells * UNITS_PER_CELL * 100) / 100;
/** Converts a point to the form that SVG's attributes take. @param {Point} at */
export const toSvgPoint = (at) => `${toUnits(at[0])},${toUnits(at[1])}`;
/** A zone's radius, or half its side, in cells. @param {ZoneView} zone @param {View} view */
export const zoneHalf = (zone, view) =>
  (zone.shape === "square" ? zone.side_m / 2 : zone.radius_m) / view.metres_per_cell;
/** The radius of a ring round a token, in cells. @param {TokenView} token */
export const ringRadius = (token) => Math.max(token.size, 0.5) / 2 + RING_MARGIN_CELLS;
