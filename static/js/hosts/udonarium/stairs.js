// Leaves out of the walls the parts of a platform's sides to which a slope or stairs lead.
/** @import { Point, Wall } from "../../shim/protocol" */
/** @import { Block } from "./geometry.js" */
import { distance, interpolate, isInPolygon } from "../../shim/geometry.js";
import { isOverhead, topAt, wallOf } from "./geometry.js";

// A token climbs a step of this height, in cells.
const MAX_STEP_CELLS = 0.55;
// A wall is examined for steps in pieces of this length, and each at this distance outside it.
const PIECE_CELLS = 0.25;
const MAX_PIECES = 400;
const OUTSIDE_CELLS = 0.1;

/**
 * Returns the walls of all the blocks. Where a slope or a step leads onto a block, its side blocks only sight.
 * @param {Block[]} blocks
 * @returns {Wall[]}
 */
export function wallsOf(blocks) {
  const climbable = findClimbable(blocks);
  return blocks.flatMap((block) => {
    const wall = wallOf(block);
    if (!wall) return [];
    const canOpen = wall.moves !== false && climbable.includes(block);
    const steps = canOpen ? climbable.filter((other) => mayLeadOnto(other, block)) : [];
    const sides = steps.length ? closedSides(block, steps) : null;
    if (!sides) return [wall];
    return [{ ...wall, moves: false }, ...sides.map((points) => ({ ...wall, points, closed: false, sight: false }))];
  });
}

/**
 * Returns the blocks onto which one can get from the floor, step by step. No other wall is ever opened.
 * @param {Block[]} blocks
 */
function findClimbable(blocks) {
  const withTop = blocks.filter((block) => block.hasFloor);
  const found = new Set(withTop.filter((block) => isRamp(block) || block.top <= MAX_STEP_CELLS));
  for (const step of found) {
    for (const block of withTop) {
      if (!found.has(block) && mayLeadOnto(step, block) && closedSides(block, [step])) found.add(block);
    }
  }
  return [...found];
}

/** @param {Block} block */
function isRamp({ rise, role }) {
  return rise !== null || role === "none";
}

/** Only a ramp opens a block that a GM has made a wall. @param {Block} step @param {Block} block */
function mayLeadOnto(step, block) {
  const span = (/** @type {Block} */ { corners }) => distance(corners[0], corners[2]);
  const isNear = distance(step.corners[0], block.corners[0]) <= span(step) + span(block) + OUTSIDE_CELLS;
  if (step === block || !isNear || step.top < block.top - MAX_STEP_CELLS) return false;
  return isRamp(step) || (block.role === "auto" && step.role === "auto" && step.hasSides && !isOverhead(step, 0));
}

/**
 * Returns the stretches of a block's sides to which none of the steps leads, or null if that is all of them.
 * @param {Block} block @param {Block[]} steps
 */
function closedSides({ corners, top }, steps) {
  /** @type {Point[][]} */
  const stretches = [];
  let hasOpening = false;
  for (const [index, from] of corners.entries()) {
    const to = corners[(index + 1) % corners.length];
    const length = distance(from, to);
    const count = Math.min(Math.ceil(length / PIECE_CELLS), MAX_PIECES);
    const [dx, dy] = [to[1] - from[1], from[0] - to[0]].map((each) => (each * OUTSIDE_CELLS) / length);
    let isContinued = false;
    for (let piece = 0; piece < count; piece++) {
      const [start, end] = [0, 1].map((part) => interpolate(from, to, (piece + part) / count));
      // Both ends, so that no opening is wider than its step.
      const outside = [0.02, 0.98]
        .map((part) => interpolate(start, end, part))
        .map(([x, y]) => /** @type {Point} */ ([x + dx, y + dy]));
      const isOpen = steps.some((step) =>
        outside.every((at) => isInPolygon(step.corners, at) && Math.abs(topAt(step, at) - top) <= MAX_STEP_CELLS),
      );
      if (isOpen) hasOpening = true;
      else if (isContinued) stretches[stretches.length - 1][1] = end;
      else stretches.push([start, end]);
      isContinued = !isOpen;
    }
  }
  return hasOpening ? stretches : null;
}
