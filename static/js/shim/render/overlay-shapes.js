// The overlay's shapes: zones, rings on tokens, and the panels' drawings.
/** @import { Drawing, TokenView, View, ZoneView } from "../protocol" */
/** @import { Label } from "./overlay-labels.js" */
import { nothing, svg } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { labelTemplate } from "./overlay-labels.js";
import { ringRadius, toSvgPoint, toUnits, zoneHalf } from "./overlay-units.js";

/**
 * Draws the zones. On the floor, each zone's element has its number as `data-zone`, and its labels.
 * @param {View} view @param {Label[] | null} labels null for a raised layer
 */
export function zonesTemplate(view, labels) {
  return repeat(
    view.zones,
    (zone) => zone.id,
    (zone) => svg`<g data-zone=${labels ? zone.id : nothing}
      class="ez-zone ${zone.over ? "ez-over" : ""} ${zone.forming ? "ez-forming" : ""}">
      <g transform="translate(${toSvgPoint(zone.centre)})">${rimTemplate(zone, toUnits(zoneHalf(zone, view)))}
        <path class="ez-centre" d="M-7,0H7M0,-7V7" />
      </g>${labels?.filter((label) => label.zone?.id === zone.id).map(labelTemplate)}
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
 * Draws the rings round the token whose turn it is, bystanders and targets.
 * @param {View} view @param {string[]} targets
 */
export function tokensTemplate(view, targets) {
  const bystanders = new Set(view.zones.flatMap((zone) => zone.bystanders));
  return Object.entries(view.tokens).map(([id, token]) => {
    const rings = { isBystander: bystanders.has(id), isTarget: targets.includes(id) };
    return token.turn || rings.isBystander || rings.isTarget ? tokenTemplate(id, token, rings) : nothing;
  });
}

/** @param {string} id @param {TokenView} token @param {{ isBystander: boolean, isTarget: boolean }} rings */
function tokenTemplate(id, token, { isBystander, isTarget }) {
  const r = toUnits(ringRadius(token));
  const crosshairs = `M${-r - 9},0h18M${r - 9},0h18M0,${-r - 9}v18M0,${r - 9}v18`;
  return svg`<g data-token=${id} transform="translate(${toSvgPoint(token.at)})">
    ${token.turn ? svg`<circle class="ez-turn" r=${r + 7} />` : nothing}
    ${isBystander ? svg`<circle class="ez-halo" r=${r} /><circle class="ez-bystander" r=${r} />` : nothing}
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
    return svg`<path class=${className} d=${outline} />`;
  }
  if (drawing.kind === "caption") return nothing;
  const [x, y] = (drawing.at ?? [0, 0]).map(toUnits);
  const r = toUnits(drawing.radius ?? 0);
  return svg`<circle class="ez-edge" cx=${x} cy=${y} r=${r} /><circle class=${className} cx=${x} cy=${y} r=${r} />`;
}
