// The overlay's shapes: zones, tokens' bases, and the panels' drawings.
/** @import { Drawing, Point, TokenView, View, ZoneView } from "../protocol" */
import { nothing, svg } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { sideClass, sideOutline, zoneClass } from "./icons.js";
import { ringRadius, toSvgPoint, toUnits, zoneHalf } from "./overlay-units.js";
import { stateClasses } from "./token-states.js";

/**
 * Draws zones. On the floor, each zone's element has its number as `data-zone`.
 * @param {View} view @param {ZoneView[]} zones @param {boolean} isFloor
 */
export function zonesTemplate(view, zones, isFloor) {
  return repeat(
    zones,
    (zone) => zone.id,
    (zone) => svg`<g data-zone=${isFloor ? zone.id : nothing} transform="translate(${toSvgPoint(zone.centre)})"
      class="ez-zone ${zoneClass(zone)} ${zone.forming ? "ez-forming" : ""}">
      <g data-shape=${zone.id}>${rimTemplate(zone, toUnits(zoneHalf(zone, view)))}
        <path class="ez-centre" d="M-7,0H7M0,-7V7" />
      </g>
    </g>`,
  );
}

/** A white line under the coloured one makes the rim visible on any map. @param {ZoneView} zone @param {number} half */
function rimTemplate({ centre, shape, outline }, half) {
  const points = outline?.map(([x, y]) => toSvgPoint([x - centre[0], y - centre[1]])).join(" ");
  return ["ez-rim-halo", "ez-rim"].map((className) => {
    if (points) return svg`<polygon class=${className} points=${points} />`;
    if (shape === "circle") return svg`<circle class=${className} r=${half} />`;
    return svg`<rect class=${className} x=${-half} y=${-half} width=${2 * half} height=${2 * half} />`;
  });
}

/**
 * Draws the shape of a token's side at its base, and the rings for its turn, for a bystander and for a target.
 * @param {string} id @param {TokenView} token @param {Point} offset how far the token is drawn aside
 * @param {{ isBystander: boolean, isTarget: boolean, isLit: boolean }} rings
 */
export function baseTemplate(id, token, offset, { isBystander, isTarget, isLit }) {
  const r = toUnits(ringRadius(token));
  const crosshairs = `M${-r - 9},0h18M${r - 9},0h18M0,${-r - 9}v18M0,${r - 9}v18`;
  const side = token.out_of_play ? undefined : token.side;
  const base =
    side === undefined
      ? nothing
      : svg`<g class="ez-base ${sideClass(side)} ${stateClasses(token)}">
        <path d=${sideOutline(side, r - 5)} /><path d=${sideOutline(side, r - 5)} /></g>`;
  return svg`<g data-token=${id} transform="translate(${toSvgPoint([token.at[0] + offset[0], token.at[1] + offset[1]])})">
    ${isLit ? svg`<circle class="ez-lit" r=${r + 16} />` : nothing}
    ${token.turn ? svg`<circle class="ez-turn" r=${r + 9} />` : nothing}${base}
    ${isBystander ? svg`<circle class="ez-halo" r=${r + 5} /><circle class="ez-bystander" r=${r + 5} />` : nothing}
    ${isTarget ? svg`<g class="ez-target"><circle r=${r + 3} /><path d=${crosshairs} /></g>` : nothing}
  </g>`;
}

/**
 * Draws a drawing, without its label.
 * @param {Drawing} drawing
 */
export function drawingTemplate(drawing) {
  const className = `ez-drawing ez-${drawing.style}`;
  if (drawing.kind === "line") {
    const points = drawing.points?.map(toSvgPoint).join(" ");
    return svg`<g class=${className}><polyline class="ez-edge" points=${points} /><polyline points=${points} /></g>`;
  }
  if (drawing.kind === "area") {
    const outline = drawing.outline?.replace(/[\d.]+/g, (cells) => String(toUnits(Number(cells))));
    return svg`<path class="ez-area-edge" d=${outline} /><path class=${className} d=${outline} />`;
  }
  if (drawing.kind === "caption") return nothing;
  const [x, y] = (drawing.at ?? [0, 0]).map(toUnits);
  const r = toUnits(drawing.radius ?? 0);
  return svg`<circle class="ez-edge" cx=${x} cy=${y} r=${r} /><circle class=${className} cx=${x} cy=${y} r=${r} />`;
}
