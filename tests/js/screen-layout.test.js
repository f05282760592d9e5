// Where labels and frames go on the screen.
import assert from "node:assert/strict";
import { test } from "node:test";
import { boxAround, boxAt, contains, overlap } from "../../static/js/shim/render/boxes.js";
import { findPlace } from "../../static/js/shim/render/frame-placement.js";
import { placeLabels } from "../../static/js/shim/render/label-layout.js";

const AREA = boxAt(0, 0, { width: 800, height: 600 });
const size = { width: 90, height: 18 };

function place(centres, frames = []) {
  const pictures = centres.map((centre) => boxAround(centre, 20));
  const labels = pictures.map((anchor) => ({ anchor, size, side: "above" }));
  return placeLabels(labels, { area: AREA, frames, pictures });
}

test("a label goes above its picture where there is room", () => {
  assert.deepEqual(place([[400, 300]]), [{ box: boxAt(355, 260, size), isDisplaced: false }]);
});

for (const [x, y] of [
  [400, 300],
  [5, 5],
  [720, 550],
]) {
  test(`the labels of a crowd at ${x}, ${y} are apart and on the screen`, () => {
    const centres = Array.from({ length: 8 }, (_, index) => [x + 25 * (index % 3), y + 20 * Math.floor(index / 3)]);
    const boxes = place(centres).map(({ box }) => box);
    for (const [index, box] of boxes.entries()) {
      assert.ok(contains(AREA, [box.left, box.top]) && contains(AREA, [box.right, box.bottom]));
      assert.ok(boxes.slice(index + 1).every((other) => !overlap(box, other)));
    }
  });
}

test("a picture that is off the screen or behind a panel has no label", () => {
  const centres = [
    [-50, 300],
    [100, 100],
  ];
  assert.deepEqual(place(centres, [boxAround([100, 100], 50)]), [null, null]);
});

test("a frame takes the nearest place that covers nothing, and else the one that covers least", () => {
  const [band, chat] = [{ width: 300, height: 50 }, boxAt(0, 400, { width: 300, height: 200 })];
  assert.deepEqual(findPlace(band, [250, 600], [chat], AREA), boxAt(308, 550, band));
  const wide = { width: 800, height: 450 };
  assert.deepEqual(findPlace(wide, [0, 600], [chat], AREA), boxAt(0, 0, wide));
});
