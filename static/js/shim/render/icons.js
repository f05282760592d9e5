// The shim's icons, and the shape that stands for each side.
import { html, nothing } from "lit-html";

/** Outlines in a square of 16 units. A tag's icon has the tag's key. @type {Record<string, string | undefined>} */
const PATHS = {
  turn: "M5 3l8 5-8 5z",
  acted: "M3 8.5l3.5 3.5L13 4.5",
  down: "M5.5 14v-2.5A5 5 0 1 1 10.5 11.5V14zM6 7v1M10 7v1",
  invisible: "M3.5 14V7a4.5 4.5 0 0 1 9 0v7l-2.2-1.5L8 14l-2.3-1.5zM6.5 7v.5M9.5 7v.5",
  flying: "M2 13C3 6 8 3 14 3c0 3-2 4-4 4.5H12C11 10 9 10.5 7 10.5H9C8 12.5 5 13 2 13z",
  immobile: "M8 2v12M5.5 5h5M3 9.5a5 4.5 0 0 0 10 0",
  out_of_play: "M8 2.5a5.5 5.5 0 1 0 .01 0M4 12l8-8",
  hold: "M6.5 9.5l3-3M7 4.5l1-1a3 3 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3 3 0 0 1 3.5 8l1-1",
  ride: "M3 14h2.5C2 10 3 2.5 8 2.5s6 7.5 2.5 11.5H13",
  notice: "M4 2h8M4 14h8M5 2c0 6 6 6 6 12M11 2c0 6-6 6-6 12",
  notice_ripe: "M8 2.5H3v11h5M7 8h7M11.5 5.5L14 8l-2.5 2.5",
  hidden: "M1.5 8Q8 0 14.5 8Q8 16 1.5 8M3 14L13 2",
  lock: "M3.5 7.5h9V14h-9zM5.5 7.5V5a2.5 2.5 0 0 1 5 0v2.5",
  engage: "M2.5 2.5l11 11M13.5 2.5l-11 11M10 13l3-3M3 10l3 3",
  move: "M2 13c6 0 3-8 11-8M10.5 2l3 3-3 3",
  shoot: "M4 2c8 0 10 2 10 10zM3 13l9.5-9.5",
  area: "M8 2a6 6 0 1 0 .01 0M8 6a2 2 0 1 0 .01 0",
  undo: "M3 6h6.5a3.5 3.5 0 0 1 0 7H6M6 3L3 6l3 3",
  close: "M4 4l8 8M12 4l-8 8",
  fold: "M4 10l4-4 4 4",
  unfold: "M4 6l4 4 4-4",
  left: "M2 3h12v10H2zM5.5 3v10",
  right: "M2 3h12v10H2zM10.5 3v10",
};

/** Regular polygons, as their corners and the bearing of the first. The players' side, with none, is a circle. */
const SIDE_SHAPES = [null, [4, 0], [6, 0], [4, 45], [5, 270]];
const ZONE_COLOURS = 6;

/**
 * Returns an icon. It is only decoration, so its meaning must also be there as text.
 * @param {string | undefined} name
 */
export function icon(name) {
  const path = PATHS[name ?? ""];
  return path ? html`<svg class="ez-icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${path} /></svg>` : nothing;
}

/**
 * Returns the outline of a side's shape, round a circle of this radius at 0, 0.
 * @param {number} side @param {number} radius
 */
export function sideOutline(side, radius) {
  const shape = SIDE_SHAPES[side % SIDE_SHAPES.length];
  if (!shape)
    return `M${-radius},0a${radius},${radius} 0 1 0 ${2 * radius},0a${radius},${radius} 0 1 0 ${-2 * radius},0`;
  const [count, degrees] = shape;
  const toCorner = (0.9 * radius) / Math.cos(Math.PI / count);
  const corners = Array.from({ length: count }, (_, index) => {
    const angle = (degrees * Math.PI) / 180 + (2 * Math.PI * index) / count;
    return [Math.cos(angle), Math.sin(angle)].map((each) => (each * toCorner).toFixed(1));
  });
  return `M${corners.join("L")}Z`;
}

/** The class that gives a side's colour. @param {number} side */
export const sideClass = (side) => `ez-side-${side % SIDE_SHAPES.length}`;
/** The class that gives a zone's colour. @param {{ id: number, over?: boolean }} zone */
export const zoneClass = ({ id, over }) => (over ? "ez-over" : `ez-zone-${id % ZONE_COLOURS}`);

/**
 * Returns a side's shape as an icon.
 * @param {number | null | undefined} side
 */
export function sideIcon(side) {
  if (side === null || side === undefined) return nothing;
  return html`<svg class="ez-side-icon ${sideClass(side)}" viewBox="-8 -8 16 16" aria-hidden="true">
    <path d=${sideOutline(side, 5.5)} /></svg>`;
}
