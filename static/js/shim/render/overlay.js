// The SVG layer on the host's table: zones, tags and rings on tokens, and the open panels' drawings.
// It takes no clicks, and whatever it shows by colour it also shows by text.
/** @import { Drawing, Point, TokenView, View, ZoneView } from "../protocol" */
import { nothing, render, svg } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { repeat } from "lit-html/directives/repeat.js";

export const UNITS_PER_CELL = 50;
const TAG_LINE_HEIGHT = 17;

/** @param {number} cells */
const toUnits = (cells) => Math.round(cells * UNITS_PER_CELL * 100) / 100;
/** @param {Point} at */
const toSvgPoint = (at) => `${toUnits(at[0])},${toUnits(at[1])}`;

export class Overlay {
  layer = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  #drawsSuffixes;

  /** @param {{ drawsSuffixes: boolean }} options a suffix is the number that tells tokens of the same name apart */
  constructor({ drawsSuffixes }) {
    this.#drawsSuffixes = drawsSuffixes;
    this.layer.setAttribute("class", "ez-overlay");
    this.layer.setAttribute("aria-hidden", "true");
  }

  /** @param {{ view: View | null, isStale: boolean, drawings: Drawing[], targets: string[] }} state */
  draw({ view, isStale, drawings, targets }) {
    this.layer.classList.toggle("ez-stale", isStale);
    if (!view?.enabled) {
      render(nothing, this.layer);
      return;
    }
    // The drawings change with every move of the pointer. `guard` keeps the rest from being built again each time.
    const zones = guard([view], () => zonesTemplate(view));
    const tokens = guard([view, targets.join()], () => tokensTemplate(view, targets));
    const suffixes = this.#drawsSuffixes ? guard([view], () => suffixesTemplate(view)) : nothing;
    render(svg`${zones}${drawings.map(drawingTemplate)}${tokens}${suffixes}`, this.layer);
  }
}

/** @param {View} view */
function zonesTemplate(view) {
  return repeat(
    view.zones,
    (zone) => zone.id,
    (zone) => zoneTemplate(zone, view.metres_per_cell),
  );
}

/** @param {ZoneView} zone @param {number} metresPerCell */
function zoneTemplate(zone, metresPerCell) {
  const isSquare = zone.shape === "square";
  const half = toUnits((isSquare ? zone.side_m / 2 : zone.radius_m) / metresPerCell);
  // A white line under the coloured one makes the rim visible on any map.
  const rim = ["ez-rim-halo", "ez-rim"].map((className) =>
    isSquare
      ? svg`<rect class=${className} x=${-half} y=${-half} width=${2 * half} height=${2 * half} />`
      : svg`<circle class=${className} r=${half} />`,
  );
  // The number is on the near rim, where no upright picture covers it.
  return svg`<g data-zone=${zone.id} transform="translate(${toSvgPoint(zone.centre)})"
    class="ez-zone ${zone.over ? "ez-over" : ""} ${zone.forming ? "ez-forming" : ""}">
    ${rim}<path class="ez-centre" d="M-7,0H7M0,-7V7" />
    <circle class="ez-number-disc" cy=${half} r="15" /><text class="ez-number" y=${half}>${zone.id}</text>
    ${zone.note ? svg`<text class="ez-caption" y=${half + 30}>${zone.note}</text>` : nothing}
  </g>`;
}

/** @param {View} view @param {string[]} targets */
function tokensTemplate(view, targets) {
  const bystanders = new Set(view.zones.flatMap((zone) => zone.bystanders));
  /** The lines of tags at each position so far, so that a rider's go below its mount's. @type {Map<string, number>} */
  const linesUsed = new Map();
  return Object.entries(view.tokens).map(([id, token]) => {
    const tags = token.marks;
    const isBystander = bystanders.has(id);
    const isTarget = targets.includes(id);
    if (!isBystander && !isTarget && !tags.length) return nothing;
    const position = toSvgPoint(token.at);
    const firstLine = linesUsed.get(position) ?? 0;
    linesUsed.set(position, firstLine + tags.length);
    return tokenTemplate(id, token, { tags, firstLine, isBystander, isTarget });
  });
}

/**
 * @param {string} id @param {TokenView} token
 * @param {{ tags: string[], firstLine: number, isBystander: boolean, isTarget: boolean }} options
 */
function tokenTemplate(id, token, { tags, firstLine, isBystander, isTarget }) {
  const r = toUnits(Math.max(token.size, 0.5) / 2) + 8;
  const crosshairs = `M${-r - 9},0h18M${r - 9},0h18M0,${-r - 9}v18M0,${r - 9}v18`;
  return svg`<g data-token=${id} transform="translate(${toSvgPoint(token.at)})">
    ${token.turn ? svg`<circle class="ez-turn" r=${r + 7} />` : nothing}
    ${isBystander ? svg`<circle class="ez-halo" r=${r} /><circle class="ez-bystander" r=${r} />` : nothing}
    ${isTarget ? svg`<g class="ez-target"><circle r=${r + 3} /><path d=${crosshairs} /></g>` : nothing}
    ${tags.map((tag, line) => svg`<text class="ez-tag" y=${r + 6 + (firstLine + line) * TAG_LINE_HEIGHT}>${tag}</text>`)}
  </g>`;
}

/** @param {View} view */
function suffixesTemplate(view) {
  return Object.values(view.tokens)
    .filter((token) => token.suffix)
    .map(({ at, size, suffix }) => {
      const offset = Math.max(size, 0.5) * 0.4 + 0.2;
      return svg`<text class="ez-tag ez-suffix" x=${toUnits(at[0] + offset)} y=${toUnits(at[1] - offset)}>${suffix}</text>`;
    });
}

/** @param {Drawing} drawing */
function drawingTemplate(drawing) {
  const className = `ez-drawing ez-${drawing.style}`;
  if (drawing.kind === "line") {
    const points = drawing.points?.map(toSvgPoint).join(" ");
    return svg`<g class=${className}><polyline class="ez-edge" points=${points} /><polyline points=${points} /></g>`;
  }
  if (drawing.kind === "area") {
    const outline = drawing.outline?.replace(/[\d.]+/g, (cells) => String(toUnits(Number(cells))));
    return svg`<path class=${className} d=${outline} />`;
  }
  const [x, y] = (drawing.at ?? [0, 0]).map(toUnits);
  if (drawing.kind === "caption") return svg`<text class="ez-caption" x=${x} y=${y + 44}>${drawing.label}</text>`;
  // Names are wider than a cell, so those in neighbouring columns are set at different heights.
  const isOddColumn = Math.round(x / UNITS_PER_CELL) % 2 !== 0;
  const labelY = isOddColumn ? y - TAG_LINE_HEIGHT / 2 : y + TAG_LINE_HEIGHT / 2;
  const radius = toUnits(drawing.radius ?? 0);
  return svg`<circle class="ez-edge" cx=${x} cy=${y} r=${radius} /><circle class=${className} cx=${x} cy=${y} r=${radius} />
    ${drawing.label ? svg`<text class="ez-tag" x=${x} y=${labelY}>${drawing.label}</text>` : nothing}`;
}
