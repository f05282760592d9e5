// The SVG layers on the host's table: zones, the shapes at tokens' bases, and the open panels' drawings.
// They take no clicks, and whatever they show by colour they also show by shape or by text.
//
// Raised terrain would cover the floor's layer, so the plane of each top has a layer too. That repeats the zones and
// the drawings, cut to the tops in that plane, and has the bases of the tokens that stand there.
/** @import { Host, Plane, Surface } from "../host" */
/** @import { Drawing, View, ZoneView } from "../protocol" */
import { nothing, render, svg } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { boxCorners, distance, doOverlap, interpolate, isInPolygon } from "../geometry.js";
import { surfaceAt } from "../surfaces.js";
import { drawAsideOffsets } from "./draw-aside.js";
import { baseTemplate, drawingTemplate, zonesTemplate } from "./overlay-shapes.js";
import { toSvgPoint, UNITS_PER_CELL } from "./overlay-units.js";
import { animateZones } from "./zone-animations.js";

// Lines reach this far beyond the box of their points.
const STROKE_MARGIN_CELLS = 0.3;
const FLOOR = "floor";
const WHOLE_TABLE = "M-1e6,-1e6V1e6H1e6V-1e6Z";

/** @typedef {{ view: View, drawings: Drawing[], targets: string[], litToken: string | null }} Content */

export class Overlay {
  #host;
  #floor = createLayer();
  /** By the key of their planes. @type {Map<string, SVGSVGElement>} */
  #raised = new Map();
  /** @type {View | null} */
  #lastView = null;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    host.mountOverlay(this.#floor);
  }

  /** @param {Omit<Content, "view"> & { view: View | null, isStale: boolean }} state */
  draw({ view, isStale, ...rest }) {
    const layers = () => [this.#floor, ...this.#raised.values()];
    const shown = view?.enabled ? view : null;
    animateZones(layers, this.#lastView, shown, () => {
      if (shown) return this.#drawContent({ view: shown, ...rest });
      render(nothing, this.#floor);
      this.#keepRaisedLayers([]);
    });
    this.#lastView = shown;
    for (const layer of layers()) layer.classList.toggle("ez-stale", isStale);
  }

  /** @param {Content} content */
  #drawContent(content) {
    const { view } = content;
    const surfaces = this.#host.terrain?.surfaces() ?? [];
    const underfoot = new Map(Object.entries(view.tokens).map(([id, token]) => [id, surfaceAt(surfaces, token.at)]));
    /** @param {string} key */
    const basesOn = (key) => [...underfoot].filter(([, surface]) => keyOf(surface?.plane) === key).map(([id]) => id);

    // The floor is left out under terrain, some of which is translucent.
    const solid = surfaces.filter((surface) => surface.isOnFloor);
    const floorClip = solid.length ? WHOLE_TABLE + outlineOf(solid) : "";
    render(this.#layerTemplate(content, FLOOR, floorClip, view.zones, basesOn(FLOOR)), this.#floor);

    const box = surfaces.length ? this.#drawnBox : [];
    const standing = new Set(underfoot.values());
    const covering = surfaces.filter((surface) => standing.has(surface) || doOverlap(box, surface.corners));
    this.#keepRaisedLayers(covering.map((surface) => surface.plane));
    for (const [key, layer] of this.#raised) {
      const tops = covering.filter((surface) => keyOf(surface.plane) === key);
      const zones = view.zones.filter((zone) => tops.some((top) => reachesOnto(zone, top)));
      render(this.#layerTemplate(content, key, outlineOf(tops), zones, basesOn(key)), layer);
    }
  }

  /** @param {Content} content @param {string} key @param {string} clip @param {ZoneView[]} zones @param {string[]} bases */
  #layerTemplate({ view, drawings, targets, litToken }, key, clip, zones, bases) {
    // The drawings change with every move of the pointer. `guard` keeps the rest from being built again each time.
    const zoneShapes = guard([view, zones.length], () => zonesTemplate(view, zones, key === FLOOR));
    const baseShapes = guard([view, String([bases, targets, litToken])], () => {
      const offsets = this.#host.styleTokens ? drawAsideOffsets(view) : null;
      const bystanders = new Set(view.zones.flatMap((zone) => zone.bystanders));
      return bases.map((id) => {
        const rings = { isBystander: bystanders.has(id), isTarget: targets.includes(id), isLit: id === litToken };
        return baseTemplate(id, view.tokens[id], offsets?.get(id) ?? [0, 0], rings);
      });
    });
    const id = `ez-clip-${key}`;
    return svg`<clipPath id=${id}><path d=${clip} /></clipPath>
      <g clip-path=${clip ? `url(#${id})` : nothing}>${zoneShapes}${drawings.map(drawingTemplate)}</g>${baseShapes}`;
  }

  /** The corners, in cells, of all that is drawn on the floor. */
  get #drawnBox() {
    const { x, y, width, height } = this.#floor.getBBox();
    const [left, top, right, bottom] = [x, y, x + width, y + height].map((units) => units / UNITS_PER_CELL);
    const margin = STROKE_MARGIN_CELLS;
    return boxCorners([left - margin, top - margin], [right + margin, bottom + margin]);
  }

  /** Adds and removes layers, so that there is one for each of these planes. @param {Plane[]} planes */
  #keepRaisedLayers(planes) {
    const wanted = new Map(planes.map((plane) => [keyOf(plane), plane]));
    for (const [key, layer] of this.#raised) {
      if (wanted.has(key)) continue;
      layer.remove();
      this.#raised.delete(key);
    }
    for (const [key, plane] of wanted) {
      if (this.#raised.has(key)) continue;
      const layer = createLayer();
      this.#raised.set(key, layer);
      this.#host.terrain?.mountLayer(layer, plane);
    }
  }
}

function createLayer() {
  const layer = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  layer.setAttribute("class", "ez-overlay");
  layer.setAttribute("aria-hidden", "true");
  return layer;
}

/** @param {Plane | undefined} plane */
function keyOf(plane) {
  return plane ? [plane.height, ...plane.rise].map((each) => Math.round(each * 1000)).join("_") : FLOOR;
}

/** @param {Surface[]} surfaces */
function outlineOf(surfaces) {
  return surfaces.map(({ corners }) => `M${corners.map(toSvgPoint).join("L")}Z`).join("");
}

/** A zone that ends at a terrain's side would leave half of its rim on the top. @param {ZoneView} zone @param {Surface} surface */
function reachesOnto({ centre, outline }, { corners }) {
  if (!outline || isInPolygon(outline, interpolate(corners[0], corners[2], 0.5))) return true;
  const inside = outline.map((at) => interpolate(at, centre, STROKE_MARGIN_CELLS / (distance(at, centre) || 1)));
  return [centre, ...inside].some((at) => isInPolygon(corners, at));
}
