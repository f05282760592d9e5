// Tokens that stand on one spot are drawn a little apart, so that each can be seen and clicked.
/** @import { Point, View } from "../protocol" */
import { distance } from "../geometry.js";

const STACKED_CELLS = 0.4;
/** Towards the camera, in cells. A larger stack goes on in the same way, further out. @type {Point[]} */
const OFFSETS = [
  [0.55, 0.3],
  [-0.55, 0.3],
  [0, 0.75],
];

/** @type {WeakMap<View, Map<string, Point>>} */
const cache = new WeakMap();

/**
 * Returns how far to shift each token that is drawn aside. The carrier, the largest or the monster stays.
 * @param {View} view
 */
export function drawAsideOffsets(view) {
  const offsets = cache.get(view) ?? findOffsets(view);
  cache.set(view, offsets);
  return offsets;
}

/** @param {View} view */
function findOffsets(view) {
  const tokens = Object.entries(view.tokens).map(([id, token]) => ({
    ...token,
    id,
    isCarried: !!(token.rides ?? token.held_by),
  }));
  tokens.sort((a, b) => Number(a.isCarried) - Number(b.isCarried) || b.size - a.size || (b.side ?? 0) - (a.side ?? 0));
  /** @type {{ at: Point, count: number }[]} */
  const stacks = [];
  /** @type {Map<string, Point>} */
  const offsets = new Map();
  for (const { id, at } of tokens) {
    const stack = stacks.find((each) => distance(each.at, at) < STACKED_CELLS);
    if (!stack) {
      stacks.push({ at, count: 0 });
      continue;
    }
    const [x, y] = OFFSETS[stack.count % OFFSETS.length];
    const factor = 1 + Math.floor(stack.count / OFFSETS.length) * 0.8;
    offsets.set(id, [x * factor, y * factor]);
    stack.count += 1;
  }
  return offsets;
}
