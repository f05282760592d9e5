// The fog that a DM has drawn or lifted with the Draw tool. The host's `contains` is made for clicks: it takes a closed
// polygon for its bounding box, and a brush stroke for twice its width. This follows what the host paints instead.
/** @import { WorldPoint } from "./geometry.js" */
/** @import { HostObject } from "./internals.js" */
import { isInPolygon } from "../../shim/geometry.js";
import { parseOpacity } from "./formats.js";
import { distanceToLine } from "./geometry.js";

/**
 * A shape of the host's, with its colours.
 * @typedef {{ shape: HostObject, fillColour: string, strokeColour: string }} FogShape
 */

/**
 * Returns how opaque the fog is at a point, from 0 to 1.
 * @param {FogShape[]} shapes in the order in which they are painted
 * @param {WorldPoint} point
 * @param {number} darkness how opaque it is without them
 */
export function fogOpacity(shapes, point, darkness) {
  let opacity = darkness;
  for (const { shape, fillColour, strokeColour } of shapes) {
    const colours = [];
    if (isInFill(shape, point)) colours.push(fillColour);
    if (isInStroke(shape, point)) colours.push(strokeColour);
    const painted = isRevealing(shape) ? 0 : 1;
    for (const colour of colours) opacity += (painted - opacity) * parseOpacity(colour);
  }
  return opacity;
}

/**
 * Whether a shape lifts the fog.
 * @param {HostObject} shape
 */
export function isRevealing(shape) {
  return shape.globalCompositeOperation === "source-over";
}

/** @param {HostObject} shape @param {WorldPoint} point */
function isInFill(shape, point) {
  if (shape.type === "polygon" || shape.type === "rect")
    return shape.isClosed && isInPolygon(shape.points, [point.x, point.y]);
  if (shape.type === "circle") return Math.hypot(point.x - shape.center.x, point.y - shape.center.y) <= shape.r;
  // Where the letters of a text fall is not known, so it hides all of its box and reveals none of it.
  return !isRevealing(shape) && shape.contains(point);
}

/** A brush stroke is an open polygon. Other shapes have only a thin border. @param {HostObject} shape @param {WorldPoint} point */
function isInStroke(shape, point) {
  if (shape.type !== "polygon") return false;
  const corners = shape.isClosed ? [...shape.points, shape.points[0]] : shape.points;
  return distanceToLine(corners, point) <= shape.lineWidth[0] / 2;
}
