// Finds a place on the screen for each label, so that none overlaps another or is cut off.
/** @import { Box, Size } from "./boxes.js" */
import { areaOf, boxWithin, centreOf, contains, gapBetween, grown, overlap } from "./boxes.js";

const SPACING_PX = 2;
// The places that are tried, in half widths and in lines from the preferred one.
const COLUMNS = [0, -0.5, 0.5, -1, 1, -1.5, 1.5, -2, 2, -3, 3];
const LINES = [0, -1, 1, -2, 2, -3, 3, -4, 4, -5, 5];
// What a place costs: for each pixel away from its anchor, and for being wholly on top of a picture.
const GAP_COST = 2;
const COVERING_COST = 160;

/** @typedef {{ anchor: Box, size: Size, side: "above" | "below" | "centre" }} LabelRequest */
/** @typedef {{ box: Box, isDisplaced: boolean }} LabelPlace */

/**
 * Places the labels in order, so the first get the best places. A label gets null if its anchor is out of sight,
 * or if there is no room near it.
 * @param {LabelRequest[]} labels
 * @param {{ area: Box, frames: Box[], pictures: Box[] }} screen labels avoid `frames`, and if they can `pictures`
 * @returns {(LabelPlace | null)[]}
 */
export function placeLabels(labels, { area, frames, pictures }) {
  const taken = [...frames];
  return labels.map((label) => {
    const centre = centreOf(label.anchor);
    if (!contains(area, centre) || frames.some((frame) => contains(frame, centre))) return null;
    const surroundings = grown(label.anchor, 2.5 * label.size.width + 7 * label.size.height);
    const near = (/** @type {Box[]} */ boxes) => boxes.filter((box) => overlap(box, surroundings));
    const place = bestPlace(label, grown(area, -SPACING_PX), near(taken), near(pictures));
    if (place) taken.push(grown(place.box, SPACING_PX));
    return place;
  });
}

/** @param {LabelRequest} label @param {Box} area @param {Box[]} taken @param {Box[]} pictures */
function bestPlace({ anchor, size, side }, area, taken, pictures) {
  const [x, y] = centreOf(anchor);
  const line = size.height + SPACING_PX;
  const tops = { above: anchor.top - line, below: anchor.bottom + SPACING_PX, centre: y - size.height / 2 };
  const [left, top] = [x - size.width / 2, tops[side]];
  /** @type {LabelPlace | null} */
  let best = null;
  let lowestCost = Infinity;
  for (const candidateTop of [...LINES.map((lines) => top + lines * line), tops.below]) {
    for (const column of COLUMNS) {
      const box = boxWithin(area, left + (column * size.width) / 2, candidateTop, size);
      const shift = Math.hypot(box.left - left, (box.top - top) / 2);
      const distanceCost = shift + GAP_COST * gapBetween(box, anchor);
      if (distanceCost >= lowestCost || taken.some((other) => overlap(box, other))) continue;
      const cost = distanceCost + COVERING_COST * covering(box, pictures);
      if (cost >= lowestCost) continue;
      lowestCost = cost;
      best = { box, isDisplaced: shift > size.height / 3 };
    }
  }
  return best;
}

/** A wide label that hides a small picture counts as much as a small label on a large one. @param {Box} box @param {Box[]} pictures */
function covering(box, pictures) {
  return pictures.reduce((sum, each) => sum + overlap(box, each) / (Math.min(areaOf(box), areaOf(each)) || 1), 0);
}
