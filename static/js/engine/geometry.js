// The calls into JSTS behind rules/regions/jsts_region.py. rules/regions/base.py describes them.
import ConvexHull from "jsts/org/locationtech/jts/algorithm/ConvexHull.js";
import SimplePointInAreaLocator from "jsts/org/locationtech/jts/algorithm/locate/SimplePointInAreaLocator.js";
import Coordinate from "jsts/org/locationtech/jts/geom/Coordinate.js";
import Envelope from "jsts/org/locationtech/jts/geom/Envelope.js";
import GeometryFactory from "jsts/org/locationtech/jts/geom/GeometryFactory.js";
import Location from "jsts/org/locationtech/jts/geom/Location.js";
import PrecisionModel from "jsts/org/locationtech/jts/geom/PrecisionModel.js";
import TopologyException from "jsts/org/locationtech/jts/geom/TopologyException.js";
import PolygonExtracter from "jsts/org/locationtech/jts/geom/util/PolygonExtracter.js";
import STRtree from "jsts/org/locationtech/jts/index/strtree/STRtree.js";
import BufferOp from "jsts/org/locationtech/jts/operation/buffer/BufferOp.js";
import BufferParameters from "jsts/org/locationtech/jts/operation/buffer/BufferParameters.js";
import DistanceOp from "jsts/org/locationtech/jts/operation/distance/DistanceOp.js";
import OverlayOp from "jsts/org/locationtech/jts/operation/overlay/OverlayOp.js";
import GeometryPrecisionReducer from "jsts/org/locationtech/jts/precision/GeometryPrecisionReducer.js";

/** @typedef {any} Geometry A JSTS MultiPolygon. JSTS declares no useful types. */

/** @typedef {[number, number]} Point */

const factory = new GeometryFactory();
// A millionth of a cell.
const FALLBACK_PRECISION = new PrecisionModel(1e6);

/**
 * @param {number} x
 * @param {number} y
 * @param {number} distance
 * @param {boolean} square
 * @param {number} segmentsPerQuarter
 */
export function around(x, y, distance, square, segmentsPerQuarter) {
  const cap = square ? BufferParameters.CAP_SQUARE : BufferParameters.CAP_ROUND;
  return polygonsOf(BufferOp.bufferOp(factory.createPoint(new Coordinate(x, y)), distance, segmentsPerQuarter, cap));
}

/**
 * @param {number} lowX
 * @param {number} lowY
 * @param {number} highX
 * @param {number} highY
 */
export function box(lowX, lowY, highX, highY) {
  return polygonsOf(factory.toGeometry(new Envelope(lowX, highX, lowY, highY)));
}

/**
 * @param {string} ringsJson
 * @param {number} margin
 */
export function unionOf(ringsJson, margin) {
  /** @type {Point[][]} */
  const rings = JSON.parse(ringsJson);
  const polygons = rings.map((ring) => factory.createPolygon(toCoordinates([...ring, ring[0]])));
  const parameters = new BufferParameters(1, BufferParameters.CAP_FLAT, BufferParameters.JOIN_MITRE, 2);
  return unionAll(polygons.map((polygon) => polygonsOf(BufferOp.bufferOp(polygon, margin, parameters))));
}

/**
 * Joins halves, which keeps each overlay small. JSTS's own function for this lacks the fallback in `overlay`.
 * @param {Geometry[]} regions
 * @returns {Geometry}
 */
function unionAll(regions) {
  if (regions.length < 2) return regions[0] ?? factory.createMultiPolygon([]);
  const middle = Math.floor(regions.length / 2);
  return union(unionAll(regions.slice(0, middle)), unionAll(regions.slice(middle)));
}

/**
 * @param {Geometry} region
 * @param {number} x
 * @param {number} y
 */
export function contains(region, x, y) {
  return SimplePointInAreaLocator.locate(new Coordinate(x, y), region) !== Location.EXTERIOR;
}

/**
 * @param {Geometry} region
 * @param {Geometry} other
 */
export function union(region, other) {
  return overlay(OverlayOp.union, region, other);
}

/**
 * @param {Geometry} region
 * @param {Geometry} other
 */
export function intersection(region, other) {
  return overlay(OverlayOp.intersection, region, other);
}

/**
 * @param {Geometry} region
 * @param {Geometry} other
 */
export function difference(region, other) {
  return overlay(OverlayOp.difference, region, other);
}

/**
 * @param {Geometry} region
 * @returns {string} JSON
 */
export function rings(region) {
  const found = [];
  for (const polygon of PolygonExtracter.getPolygons(region).toArray()) {
    found.push(polygon.getExteriorRing());
    for (let index = 0; index < polygon.getNumInteriorRing(); index++) found.push(polygon.getInteriorRingN(index));
  }
  return JSON.stringify(found.map((ring) => ring.getCoordinates().map((/** @type {any} */ { x, y }) => [x, y])));
}

/** @param {string} segmentsJson */
export function index(segmentsJson) {
  /** @type {Point[][]} */
  const segments = JSON.parse(segmentsJson);
  const tree = new STRtree();
  for (const [number, segment] of segments.entries()) {
    const line = factory.createLineString(toCoordinates(segment));
    tree.insert(line.getEnvelopeInternal(), { number, line });
  }
  return tree;
}

/**
 * @param {any} tree from `index`
 * @param {string} pointsJson
 * @param {number} distance
 * @returns {string} JSON
 */
export function near(tree, pointsJson, distance) {
  const hull = new ConvexHull(toCoordinates(JSON.parse(pointsJson)), factory).getConvexHull();
  const box = new Envelope(hull.getEnvelopeInternal());
  box.expandBy(distance);
  /** @type {{ number: number, line: any }[]} */
  const candidates = tree.query(box).toArray();
  const touching = candidates.filter(({ line }) => DistanceOp.isWithinDistance(hull, line, distance));
  return JSON.stringify(touching.map(({ number }) => number));
}

/** @param {Point[]} points */
function toCoordinates(points) {
  return points.map(([x, y]) => new Coordinate(x, y));
}

/**
 * JSTS snaps edges that nearly coincide, but can still fail on them. It lacks GEOS's last resort, which is to round.
 * @param {(region: Geometry, other: Geometry) => any} operation
 * @param {Geometry} region
 * @param {Geometry} other
 */
function overlay(operation, region, other) {
  try {
    return polygonsOf(operation(region, other));
  } catch (error) {
    if (!(error instanceof TopologyException)) throw error;
    return polygonsOf(operation(rounded(region), rounded(other)));
  }
}

/** @param {Geometry} region */
function rounded(region) {
  return polygonsOf(GeometryPrecisionReducer.reduce(region, FALLBACK_PRECISION));
}

/**
 * Drops the points and lines that are left where regions only touch. JSTS cannot overlay a mixture.
 * @param {any} geometry
 * @returns {Geometry}
 */
function polygonsOf(geometry) {
  /** @type {Geometry[]} */
  const polygons = PolygonExtracter.getPolygons(geometry).toArray();
  return factory.createMultiPolygon(polygons.filter((polygon) => !polygon.isEmpty()));
}
