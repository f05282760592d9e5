// The overlay's texts, and where each goes. Positions are in cells.
/** @import { Drawing, Point, View, ZoneView } from "../protocol" */
import { svg } from "lit-html";
import { boxCorners } from "../geometry.js";
import { ringRadius, toUnits, zoneHalf } from "./overlay-units.js";

const LINE_HEIGHT = 0.34;
const CHARACTER_WIDTH = 0.3;
const CAPTION_OFFSET = 0.88;
const ZONE_NOTE_OFFSET = 0.6;

/** @typedef {{ at: Point, text: string, style: "number" | "caption" | "tag" | "suffix", zone?: ZoneView }} Label */

/**
 * Returns the labels of zones and tokens.
 * @param {View} view @param {boolean} withSuffixes
 * @returns {Label[]}
 */
export function viewLabels(view, withSuffixes) {
  const labels = view.zones.flatMap((zone) => zoneLabels(zone, view));
  /** The lines of tags at each position so far, so that a rider's go below its mount's. @type {Map<string, number>} */
  const linesUsed = new Map();
  for (const token of Object.values(view.tokens)) {
    const [x, y] = token.at;
    for (const text of token.marks) {
      const line = linesUsed.get(String(token.at)) ?? 0;
      linesUsed.set(String(token.at), line + 1);
      labels.push({ at: [x, y + ringRadius(token) + 0.12 + line * LINE_HEIGHT], text, style: "tag" });
    }
    const offset = Math.max(token.size, 0.5) * 0.4 + 0.2;
    if (withSuffixes && token.suffix)
      labels.push({ at: [x + offset, y - offset], text: token.suffix, style: "suffix" });
  }
  return labels;
}

/** The number is on the near rim, where no upright picture covers it. @param {ZoneView} zone @param {View} view */
function zoneLabels(zone, view) {
  const [x, y] = zone.label_at ?? [zone.centre[0], zone.centre[1] + zoneHalf(zone, view)];
  /** @type {Label[]} */
  const labels = [{ at: [x, y], text: String(zone.id), style: "number", zone }];
  if (zone.note) labels.push({ at: [x, y + ZONE_NOTE_OFFSET], text: zone.note, style: "caption", zone });
  return labels;
}

/**
 * Returns the labels of the drawings that have one.
 * @param {Drawing[]} drawings
 * @returns {Label[]}
 */
export function drawingLabels(drawings) {
  return drawings.flatMap(
    /** @returns {Label[]} */
    ({ kind, at, label: text }) => {
      if (!at || !text) return [];
      const [x, y] = at;
      if (kind === "caption") return [{ at: [x, y + CAPTION_OFFSET], text, style: "caption" }];
      // Names are wider than a cell, so those in neighbouring columns are set at different heights.
      const isOddColumn = Math.round(x) % 2 !== 0;
      return [{ at: [x, isOddColumn ? y - LINE_HEIGHT / 2 : y + LINE_HEIGHT / 2], text, style: "tag" }];
    },
  );
}

/**
 * Returns the corners of about the space that a label takes.
 * @param {Label} label
 */
export function boxOf({ at: [x, y], text, style }) {
  const halfHeight = style === "number" ? LINE_HEIGHT : LINE_HEIGHT / 2;
  const halfWidth = Math.max((text.length * CHARACTER_WIDTH) / 2, halfHeight);
  return boxCorners([x - halfWidth, y - halfHeight], [x + halfWidth, y + halfHeight]);
}

/**
 * Draws a label.
 * @param {Label} label
 */
export function labelTemplate({ at, text, style, zone }) {
  const [x, y] = at.map(toUnits);
  const label = svg`<text class=${style === "suffix" ? "ez-tag ez-suffix" : `ez-${style}`} x=${x} y=${y}>${text}</text>`;
  if (style !== "number") return label;
  return svg`<circle class="ez-number-disc ${zone?.over ? "ez-over" : "ez-zone"}" cx=${x} cy=${y} r="15" />${label}`;
}
