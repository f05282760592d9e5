// The shapes of lights, lines of sight and drawn fog, as polygons in cells, from which the engine puts a sight together.
/** @import { Point, SightShape, SightStep } from "../../shim/protocol" */
/** @import { FogShape } from "./drawn-fog.js" */
/** @import { HostObject } from "./internals.js" */
import { boxCorners, distance, interpolate } from "../../shim/geometry.js";
import { isRevealing } from "./drawn-fog.js";
import { parseOpacity } from "./formats.js";
import { pairToCells, toCells, WORLD_UNITS_PER_CELL } from "./geometry.js";

// Beyond any map, and within the engine's limit on coordinates.
const FAR_CELLS = 100_000;
const CIRCLE_SIDES = 32;

/** @type {SightShape} */
export const EVERYWHERE = { points: boxCorners([-FAR_CELLS, -FAR_CELLS], [FAR_CELLS, FAR_CELLS]) };

/**
 * Returns a circle round a shape, or with a light's `aura` the cone of that.
 * @param {HostObject} shape @param {number} radius in world units @param {{ direction: number, angle: number }} [aura]
 * @returns {Point[]}
 */
export function circleAround(shape, radius, aura = { direction: 0, angle: 360 }) {
  const [x, y] = toCells(shape.center);
  const cells = Math.min(radius / WORLD_UNITS_PER_CELL, FAR_CELLS);
  const width = (Math.min(aura.angle, 360) * Math.PI) / 180;
  const start = shape.angle + (aura.direction * Math.PI) / 180 - width / 2;
  /** @type {Point[]} */
  const arc = Array.from({ length: CIRCLE_SIDES + 1 }, (_, step) => {
    const angle = start + (width * step) / CIRCLE_SIDES;
    return [x + cells * Math.cos(angle), y + cells * Math.sin(angle)];
  });
  return aura.angle < 360 ? [[x, y], ...arc] : arc.slice(1);
}

/**
 * Returns the part of a polygon that is in a shape's lines of sight.
 * @param {HostObject} shape @param {Point[]} points
 * @returns {SightShape[]}
 */
export function inLineOfSight(shape, points) {
  // Reading this property makes the host bring `_visionPolygon` up to date.
  if (!shape.visionPolygon || !(shape._visionPolygon?.length > 2)) return [];
  const centre = toCells(shape.center);
  const within = shape._visionPolygon.map((/** @type {Point} */ corner) => {
    const at = pairToCells(corner);
    return interpolate(centre, at, Math.min(FAR_CELLS / distance(centre, at), 1));
  });
  return [{ points, within }];
}

/**
 * Returns the steps for the fog that the DM has drawn or lifted. What leaves the fog see-through changes nothing.
 * @param {FogShape[]} shapes in the order in which they are painted @param {number} maxSeeThroughOpacity
 */
export function drawnFogSteps(shapes, maxSeeThroughOpacity) {
  /** @type {SightStep[]} */
  const steps = [];
  for (const { shape, fillColour, strokeColour } of shapes) {
    const operation = isRevealing(shape) ? "add" : "remove";
    const needed = operation === "add" ? 1 - maxSeeThroughOpacity : maxSeeThroughOpacity;
    const isStroke = shape.type === "polygon" && !shape.isClosed;
    if (parseOpacity(isStroke ? strokeColour : fillColour) < needed) continue;
    if (steps.at(-1)?.operation !== operation) steps.push({ operation, shapes: [] });
    const polygons = isStroke ? strokePolygons(shape) : [fillPolygon(shape)];
    steps[steps.length - 1].shapes.push(
      ...polygons.filter((points) => points.length > 2).map((points) => ({ points })),
    );
  }
  return steps;
}

/** @param {HostObject} shape @returns {Point[]} */
function fillPolygon(shape) {
  return shape.type === "circle" ? circleAround(shape, shape.r) : shape.points.map(pairToCells);
}

/** Returns a rectangle for each piece of a brush stroke. @param {HostObject} shape @returns {Point[][]} */
function strokePolygons(shape) {
  const half = shape.lineWidth[0] / 2 / WORLD_UNITS_PER_CELL;
  /** @type {Point[]} */
  const corners = shape.points.map(pairToCells);
  return corners.slice(1).map((end, index) => {
    const [x, y] = corners[index];
    const angle = Math.atan2(end[1] - y, end[0] - x);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const box = boxCorners([-half, -half], [distance([x, y], end) + half, half]);
    return box.map(([along, aside]) => [x + along * cos - aside * sin, y + along * sin + aside * cos]);
  });
}
