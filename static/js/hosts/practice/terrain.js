// The practice table's walls, and its platform with the stairs that lead onto it.
/** @import { Point, Wall } from "../../shim/protocol" */
import { html, render, svg } from "lit-html";
import { boxCorners, isInPolygon } from "../../shim/geometry.js";
import { GROUND } from "./art.js";
import { strings } from "./strings.js";

const PLATFORM_HEIGHT = 2;
const PLATFORM = boxCorners([17.25, 3.75], [20, 6.75]);
const STAIRS = boxCorners([17.75, 6.75], [19.25, 8.25]);
/** @type {Point[][]} */
const WALL_LINES = [
  [
    [15.25, 15],
    [15.25, 11.75],
    [17.25, 11.75],
  ],
  [
    [18.75, 11.75],
    [20, 11.75],
  ],
];

const PLATFORM_WALL = { top: PLATFORM_HEIGHT, forced: true };

/**
 * The platform is `forced`, so that it can be tried with any settings. Its side stops no move at the stairs.
 * @type {Wall[]}
 */
export const WALLS = [
  ...WALL_LINES.map((points) => ({ points })),
  { ...PLATFORM_WALL, points: PLATFORM, closed: true, moves: false },
  { ...PLATFORM_WALL, points: [STAIRS[0], PLATFORM[3], ...PLATFORM.slice(0, 3), STAIRS[1]], sight: false },
];

/**
 * A token on the stairs is as high as the platform.
 * @param {Point} at
 */
export function elevationAt(at) {
  return isInPolygon(PLATFORM, at) || isInPolygon(STAIRS, at) ? PLATFORM_HEIGHT : 0;
}

/**
 * Draws the ground and the terrain under everything else on the floor.
 * @param {HTMLElement} floor @param {number} width @param {number} height in cells
 */
export function drawTerrain(floor, width, height) {
  const steps = [7.125, 7.5, 7.875].map((y) => `M17.75,${y}h1.5`).join("");
  const element = document.createElement("div");
  element.id = "terrain";
  render(
    html`<svg viewBox="0 0 ${width} ${height}" role="img" aria-label=${strings.terrain}>${GROUND}
      <polygon class="platform" points=${PLATFORM.join(" ")} />
      <polygon class="stairs" points=${STAIRS.join(" ")} /><path class="stairs" d=${steps} />
      <text x="18.6" y="4.3">${strings.platform}</text><text x="18.5" y="8.75">${strings.stairs}</text>
      ${WALL_LINES.map((points) => svg`<polyline class="wall" points=${points.join(" ")} /><polyline class="bricks" points=${points.join(" ")} />`)}
    </svg>`,
    element,
  );
  floor.prepend(element);
}
