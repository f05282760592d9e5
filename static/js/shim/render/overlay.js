// The SVG layers on the host's table: zones, tags and rings on tokens, and the open panels' drawings.
// They take no clicks, and whatever they show by colour they also show by text.
//
// Raised terrain would cover the floor's layer, so each height has a layer too. That repeats the shapes, cut to the
// tops at that height, and has the labels that touch one of those tops.
/** @import { Host, Surface } from "../host" */
/** @import { Drawing, Point, View } from "../protocol" */
/** @import { Label } from "./overlay-labels.js" */
import { nothing, render, svg } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { boxCorners, doOverlap } from "../geometry.js";
import { boxOf, drawingLabels, labelTemplate, viewLabels } from "./overlay-labels.js";
import { drawingTemplate, tokensTemplate, zonesTemplate } from "./overlay-shapes.js";
import { toSvgPoint, UNITS_PER_CELL } from "./overlay-units.js";

// Lines reach this far beyond the box of their points.
const STROKE_MARGIN_CELLS = 0.3;

/** @typedef {{ view: View, drawings: Drawing[], targets: string[] }} Content */

export class Overlay {
  #host;
  #floor = createLayer();
  /** By height in cells. @type {Map<number, SVGSVGElement>} */
  #raised = new Map();

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    host.mountOverlay(this.#floor);
  }

  /** @param {{ view: View | null, isStale: boolean, drawings: Drawing[], targets: string[] }} state */
  draw({ view, isStale, drawings, targets }) {
    if (view?.enabled) {
      this.#drawContent({ view, drawings, targets });
    } else {
      render(nothing, this.#floor);
      this.#keepRaisedLayers(new Set());
    }
    for (const layer of [this.#floor, ...this.#raised.values()]) layer.classList.toggle("ez-stale", isStale);
  }

  /** @param {Content} content */
  #drawContent(content) {
    const surfaces = this.#host.terrain?.surfaces() ?? [];
    // A suffix is the number that tells tokens of the same name apart.
    const labels = [...drawingLabels(content.drawings), ...viewLabels(content.view, !this.#host.styleTokens)];
    const heights = labels.map((label) => Math.max(0, ...touching(surfaces, boxOf(label)).map(({ top }) => top)));
    const labelsAt = (/** @type {number} */ height) => labels.filter((_, index) => heights[index] === height);

    const onFloor = labelsAt(0);
    const others = onFloor.filter(({ zone }) => zone === undefined).map(labelTemplate);
    render(svg`${shapesTemplate(content, onFloor)}${others}`, this.#floor);

    const covering = surfaces.length ? touching(surfaces, this.#drawnBox) : [];
    this.#keepRaisedLayers(new Set([...covering.map(({ top }) => top), ...heights.filter((height) => height > 0)]));
    for (const [height, layer] of this.#raised) {
      const tops = covering.filter(({ top }) => top === height).map(({ corners }) => corners.map(toSvgPoint));
      const id = `ez-tops-${Math.round(height * UNITS_PER_CELL * 100)}`;
      const clip = svg`<clipPath id=${id}><path d=${tops.map((points) => `M${points.join("L")}Z`).join("")} /></clipPath>`;
      const shapes = svg`<g clip-path="url(#${id})">${shapesTemplate(content, null)}</g>`;
      render(svg`${clip}${shapes}${labelsAt(height).map(labelTemplate)}`, layer);
    }
  }

  /** The corners, in cells, of all that is drawn on the floor. */
  get #drawnBox() {
    const { x, y, width, height } = this.#floor.getBBox();
    const [left, top, right, bottom] = [x, y, x + width, y + height].map((units) => units / UNITS_PER_CELL);
    const margin = STROKE_MARGIN_CELLS;
    return boxCorners([left - margin, top - margin], [right + margin, bottom + margin]);
  }

  /** Adds and removes layers, so that there is one for each of these heights. @param {Set<number>} heights */
  #keepRaisedLayers(heights) {
    for (const [height, layer] of this.#raised) {
      if (heights.has(height)) continue;
      layer.remove();
      this.#raised.delete(height);
    }
    for (const height of heights) {
      if (this.#raised.has(height)) continue;
      const layer = createLayer();
      this.#raised.set(height, layer);
      this.#host.terrain?.mountLayer(layer, height);
    }
  }
}

function createLayer() {
  const layer = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  layer.setAttribute("class", "ez-overlay");
  layer.setAttribute("aria-hidden", "true");
  return layer;
}

/** @param {Surface[]} surfaces @param {Point[]} box */
function touching(surfaces, box) {
  return surfaces.filter(({ corners }) => doOverlap(box, corners));
}

/** @param {Content} content @param {Label[] | null} floorLabels null for a raised layer */
function shapesTemplate({ view, drawings, targets }, floorLabels) {
  // The drawings change with every move of the pointer. `guard` keeps the rest from being built again each time.
  const zoneLabels = floorLabels?.filter(({ zone }) => zone !== undefined) ?? null;
  const zones = guard([view, JSON.stringify(zoneLabels)], () => zonesTemplate(view, zoneLabels));
  const tokens = guard([view, targets.join()], () => tokensTemplate(view, targets));
  return svg`${zones}${drawings.map(drawingTemplate)}${tokens}`;
}
