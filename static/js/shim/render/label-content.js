// What the labels on the table say, and what each belongs to.
/** @import { TemplateResult } from "lit-html" */
/** @import { Drawing, Point, TokenView, View, ZoneView } from "../protocol" */
import { html, nothing } from "lit-html";
import { sideClass, sideIcon, zoneClass } from "./icons.js";
import { zoneHalf } from "./overlay-units.js";
import { isFallen, stateClasses } from "./token-states.js";
import { tokenSummary } from "./token-summary.js";

const RIM_POINTS = 8;
const CAPTION_RADIUS_CELLS = 0.5;

/**
 * A label belongs to a token's picture, or else to the lowest of `points` that is on the screen, and if
 * possible on no picture.
 * @typedef {object} Label
 * @property {string} key
 * @property {string} classes
 * @property {TemplateResult} content
 * @property {"above" | "below" | "centre"} side
 * @property {string} [token]
 * @property {Point[]} [points]
 * @property {number} [radius] of what is drawn round the point, in cells
 * @property {string} [tooltip]
 */

/**
 * Returns the labels of zones and tokens, the most important first.
 * @param {View} view @param {{ withName: boolean, withSuffix: boolean }} parts
 * @returns {Label[]}
 */
export function viewLabels(view, parts) {
  const rank = (/** @type {TokenView} */ token) => (token.zone ? 0 : 1) + (isFallen(token) ? 2 : 0);
  const tokens = Object.entries(view.tokens)
    .filter(([, token]) => parts.withName || token.marks.length || (parts.withSuffix && token.suffix))
    .sort(([, a], [, b]) => rank(a) - rank(b) || a.at[1] - b.at[1]);
  return [
    ...view.zones.map((zone) => zoneLabel(zone, view)),
    ...tokens.map(([id, token]) => ({
      key: `token ${id}`,
      classes: `ez-nameplate ${stateClasses(token)}`,
      content: tokenSummary(token, parts),
      side: /** @type {const} */ ("above"),
      token: id,
      tooltip: [(token.name ?? "") + token.suffix, ...token.marks].join("\n").trim(),
    })),
  ];
}

/** @param {ZoneView} zone @param {View} view @returns {Label} */
function zoneLabel(zone, view) {
  const half = zoneHalf(zone, view);
  const rim = Array.from({ length: RIM_POINTS }, (_, index) => {
    const angle = (2 * Math.PI * index) / RIM_POINTS;
    return /** @type {Point} */ ([zone.centre[0] + half * Math.cos(angle), zone.centre[1] + half * Math.sin(angle)]);
  });
  const note = zone.note ? html`<span class="ez-zone-note">${zone.note}</span>` : nothing;
  return {
    key: `zone ${zone.id}`,
    classes: `ez-zone-label ${zoneClass(zone)}`,
    content: html`<span class="ez-number">${zone.id}</span>${balanceTemplate(zone)}${note}`,
    side: "centre",
    points: [...(zone.label_at ? [zone.label_at] : rim), zone.centre],
  };
}

/**
 * Shows which way a melee leans: each side's heads, and its share of a bar.
 * @param {ZoneView} zone
 */
export function balanceTemplate({ balance = [] }) {
  const counts = balance.map(({ side, heads }) => html`<span>${sideIcon(side)}${heads}</span>`);
  const shares = balance.map(({ side, heads }) => html`<i class=${sideClass(side)} style="flex-grow: ${heads}"></i>`);
  return html`<span class="ez-balance">${counts[0]}<span class="ez-bar">${shares}</span>${counts.slice(1)}</span>`;
}

/**
 * Returns the labels of the drawings that have one.
 * @param {Drawing[]} drawings
 * @returns {Label[]}
 */
export function drawingLabels(drawings) {
  return drawings
    .filter(({ at, label }) => at && label)
    .map(({ kind, at, label, radius }, index) => ({
      key: `drawing ${index}`,
      classes: kind === "caption" ? "ez-caption" : "ez-caption ez-tag",
      content: html`<span class="ez-name">${label}</span>`,
      side: kind === "caption" ? "below" : "centre",
      points: at ? [at] : [],
      radius: radius ?? CAPTION_RADIUS_CELLS,
    }));
}
