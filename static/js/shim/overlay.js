/** @import { Point, Shape, TokenView, View, ZoneView } from "./protocol" */
import { nothing, render, svg } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { repeat } from "lit-html/directives/repeat.js";

export const UNITS_A_CELL = 50;
const MARK_LINE = 17;

/** @param {number} cells */
const units = (cells) => Math.round(cells * UNITS_A_CELL * 100) / 100;
/** @param {Point} at */
const xy = (at) => `${units(at[0])},${units(at[1])}`;

/** What is drawn on the table. It takes no clicks, and says in words all that it says in colour. */
export class Overlay {
  layer = document.createElementNS("http://www.w3.org/2000/svg", "svg");

  /** @param {boolean} numbers whether to show the numbers of namesakes */
  constructor(numbers) {
    this.numbers = numbers;
    this.layer.setAttribute("class", "ez-overlay");
    this.layer.setAttribute("aria-hidden", "true");
  }

  /** @param {View | null} view @param {boolean} isStale @param {Shape[]} shapes @param {string[]} targets */
  draw(view, isStale, shapes, targets) {
    this.layer.classList.toggle("ez-stale", isStale);
    // A preview changes with every move of the pointer, and the rest need not be drawn again for it.
    render(
      view?.enabled
        ? svg`${guard([view], () => zones(view))}${shapes.map(shape)}${guard([view, targets.join()], () => tokens(view, targets))}${this.numbers ? guard([view], () => suffixes(view)) : nothing}`
        : nothing,
      this.layer,
    );
  }
}

/** @param {View} view */
function zones(view) {
  return repeat(
    view.zones,
    (each) => each.id,
    (each) => zone(each, view.metres_per_cell),
  );
}

/** @param {ZoneView} each @param {number} metresPerCell */
function zone(each, metresPerCell) {
  const square = each.shape === "square";
  const half = units((square ? each.side_m / 2 : each.radius_m) / metresPerCell);
  // A white line under the coloured one shows on any map.
  const rim = ["ez-rim-halo", "ez-rim"].map((style) =>
    square
      ? svg`<rect class=${style} x=${-half} y=${-half} width=${2 * half} height=${2 * half} />`
      : svg`<circle class=${style} r=${half} />`,
  );
  // The label is on the near rim, where no standing picture covers it.
  return svg`<g data-zone=${each.id} transform="translate(${xy(each.centre)})"
    class="ez-zone ${each.over ? "ez-over" : ""} ${each.forming ? "ez-forming" : ""}">
    ${rim}<path class="ez-centre" d="M-7,0H7M0,-7V7" />
    <circle class="ez-badge" cy=${half} r="15" /><text class="ez-number" y=${half}>${each.id}</text>
    ${each.note ? svg`<text class="ez-caption" y=${half + 30}>${each.note}</text>` : nothing}
  </g>`;
}

/** @param {View} view @param {string[]} targets */
function tokens(view, targets) {
  const bystanders = new Set(view.zones.flatMap((each) => each.bystanders));
  /** How many lines each spot has already: a rider's marks go below its mount's. @type {Map<string, number>} */
  const lines = new Map();
  return Object.entries(view.tokens).map(([id, token]) => {
    const [standsBy, targeted] = [bystanders.has(id), targets.includes(id)];
    if (!standsBy && !targeted && !token.marks.length) return nothing;
    const above = lines.get(xy(token.at)) ?? 0;
    lines.set(xy(token.at), above + token.marks.length);
    return tokenMarks(id, token, standsBy, targeted, above);
  });
}

/** @param {string} id @param {TokenView} token @param {boolean} standsBy @param {boolean} targeted @param {number} above */
function tokenMarks(id, token, standsBy, targeted, above) {
  const r = units(Math.max(token.size, 0.5) / 2) + 8;
  const sights = `M${-r - 9},0h18M${r - 9},0h18M0,${-r - 9}v18M0,${r - 9}v18`;
  return svg`<g data-token=${id} transform="translate(${xy(token.at)})">
    ${token.turn ? svg`<circle class="ez-turn" r=${r + 7} />` : nothing}
    ${standsBy ? svg`<circle class="ez-halo" r=${r} /><circle class="ez-bystander" r=${r} />` : nothing}
    ${targeted ? svg`<g class="ez-target"><circle r=${r + 3} /><path d=${sights} /></g>` : nothing}
    ${token.marks.map((mark, line) => svg`<text class="ez-mark" y=${r + 6 + (above + line) * MARK_LINE}>${mark}</text>`)}
  </g>`;
}

/** @param {View} view */
function suffixes(view) {
  return Object.values(view.tokens)
    .filter((token) => token.suffix)
    .map(({ at, size, suffix }) => {
      const corner = Math.max(size, 0.5) * 0.4 + 0.2;
      return svg`<text class="ez-mark ez-suffix" x=${units(at[0] + corner)} y=${units(at[1] - corner)}>${suffix}</text>`;
    });
}

/** @param {Shape} each */
function shape(each) {
  const style = `ez-shape ez-${each.style}`;
  if (each.kind === "line") {
    const points = each.points?.map(xy).join(" ");
    return svg`<g class=${style}><polyline class="ez-edge" points=${points} /><polyline points=${points} /></g>`;
  }
  if (each.kind === "area")
    return svg`<path class=${style} d=${each.outline?.replace(/[\d.]+/g, (cells) => `${units(Number(cells))}`)} />`;
  const [x, y] = (each.at ?? [0, 0]).map(units);
  if (each.kind === "caption") return svg`<text class="ez-caption" x=${x} y=${y + 44}>${each.label}</text>`;
  // Names are wider than a cell, so those of neighbours take turns above and below.
  const lift = Math.round(x / UNITS_A_CELL) % 2 ? -MARK_LINE / 2 : MARK_LINE / 2;
  return svg`<circle class=${style} cx=${x} cy=${y} r=${units(each.radius ?? 0)} />
    ${each.label ? svg`<text class="ez-mark" x=${x} y=${y + lift}>${each.label}</text>` : nothing}`;
}
