// Upright rectangles on the screen, in pixels.
/** @import { Point } from "../protocol" */
import { clamp } from "../geometry.js";

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box */
/** @typedef {{ width: number, height: number }} Size */

/** @param {number} left @param {number} top @param {Size} size @returns {Box} */
export const boxAt = (left, top, { width, height }) => ({ left, top, right: left + width, bottom: top + height });

/** @param {Point} centre @param {number} half @returns {Box} */
export const boxAround = ([x, y], half) => ({ left: x - half, top: y - half, right: x + half, bottom: y + half });

/** The window, without scroll bars. @returns {Box} */
export const viewportBox = () => boxAt(0, 0, { width: document.documentElement.clientWidth, height: innerHeight });

/** @param {Box} box @returns {Point} */
export const centreOf = ({ left, top, right, bottom }) => [(left + right) / 2, (top + bottom) / 2];

/** @param {Box} box */
export const areaOf = ({ left, top, right, bottom }) => (right - left) * (bottom - top);

/** @param {Box} box @param {Point} point */
export const contains = (box, [x, y]) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

/** The point of a box that is nearest to another point. @param {Box} box @param {Point} point @returns {Point} */
export const nearestPoint = (box, [x, y]) => [clamp(x, box.left, box.right), clamp(y, box.top, box.bottom)];

/** A negative margin shrinks the box. @param {Box} box @param {number} margin @returns {Box} */
export function grown({ left, top, right, bottom }, margin) {
  return { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin };
}

/** The area that two boxes share. @param {Box} a @param {Box} b */
export function overlap(a, b) {
  const width = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const height = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return width > 0 && height > 0 ? width * height : 0;
}

/** The areas that a box shares with each of the others, added up. @param {Box} box @param {Box[]} others */
export const totalOverlap = (box, others) => others.reduce((sum, other) => sum + overlap(box, other), 0);

/** The shortest distance between two boxes. @param {Box} a @param {Box} b */
export function gapBetween(a, b) {
  return Math.hypot(Math.max(a.left - b.right, b.left - a.right, 0), Math.max(a.top - b.bottom, b.top - a.bottom, 0));
}

/**
 * The box of this size that is within the area, and nearest to a corner. One that is too large keeps its top left in.
 * @param {Box} area @param {number} left @param {number} top @param {Size} size
 */
export function boxWithin(area, left, top, size) {
  const x = Math.max(Math.min(left, area.right - size.width), area.left);
  return boxAt(x, Math.max(Math.min(top, area.bottom - size.height), area.top), size);
}
