// Works out on the DM's page what each player can see, from the host's walls, lights and fog shapes. The host's own
// test reads a pixel of one screen, so it knows nothing of other users or of what is scrolled out of view.
/** @import { SightStep } from "../../shim/protocol" */
/** @import { Board, Piece } from "./board.js" */
/** @import { WorldPoint } from "./geometry.js" */
/** @import { HostObject } from "./internals.js" */
import { isInPolygon } from "../../shim/geometry.js";
import { fogOpacity } from "./drawn-fog.js";
import { isInCone, WORLD_UNITS_PER_CELL } from "./geometry.js";
import { locationSetting } from "./internals.js";
import { circleAround, drawnFogSteps, EVERYWHERE, inLineOfSight } from "./sight-shapes.js";

// In the dark, the host shows a player this many token widths around each token that they see through.
const DARK_VISION_WIDTHS = 0.8;
// A token can be made out through fog that is less opaque than this.
const MAX_SEE_THROUGH_OPACITY = 0.9;
// A token's centre and four points near its rim, in widths, so that one that is half round a corner counts as seen.
const SAMPLE_OFFSETS = [
  [0, 0],
  [0.4, 0],
  [0, 0.4],
  [-0.4, 0],
  [0, -0.4],
];

/** The fog at one moment. Make a new one after the board has changed. */
export class Fog {
  #board;
  #isDark;
  #needsLineOfSight;
  /** World units for each of the host's units of length. */
  #worldUnitsPerUnit;
  #visionRange;
  /** The fog that the DM has drawn or lifted, in the order in which it is painted. */
  #drawnFog;
  #shapes;
  #lights;
  /** For each player's name, the shapes that they see through. @type {Map<string, HostObject[]>} */
  #visionSources = new Map();

  /** @param {Board} board */
  constructor(board) {
    const { internals } = board;
    this.#board = board;
    this.#isDark = locationSetting(internals, "fullFow");
    // Line of sight only limits the lights, so without darkness it hides nothing.
    this.#needsLineOfSight = this.#isDark && locationSetting(internals, "fowLos");
    this.#worldUnitsPerUnit = WORLD_UNITS_PER_CELL / locationSetting(internals, "unitSize");
    this.#visionRange = locationSetting(internals, "visionMaxRange") * this.#worldUnitsPerUnit;
    // The Draw tool's pointer is such a shape too, but only on the DM's own page.
    this.#drawnFog = (board.layer("fow")?.preFogShapes ?? [])
      .filter((/** @type {HostObject} */ shape) => shape !== internals.toolMap.Draw.brushHelper)
      .map((/** @type {HostObject} */ shape) => {
        const { fillColour, strokeColour } = internals.systems.properties.export(shape.id);
        return { shape, fillColour, strokeColour: strokeColour[0] };
      });
    this.#shapes = ["map", "tokens", "fow"]
      .flatMap((layer) => board.shapes(layer))
      .filter((shape) => !shape.options.skipDraw);
    this.#lights = (this.#isDark ? this.#shapes : []).flatMap((shape) =>
      internals.systems.auras
        .getAll(shape.id, true)
        .filter((/** @type {HostObject} */ aura) => aura.active && aura.visionSource)
        .map((/** @type {HostObject} */ aura) => ({
          shape,
          aura,
          radius: ((aura.value || 0) + (aura.dim || 0)) * this.#worldUnitsPerUnit,
        })),
    );
  }

  /** @param {Piece} piece @param {string} player their name */
  isVisibleTo(piece, player) {
    if (this.#board.hasRight(piece.base, player, "vision")) return true;
    if (this.#board.properties(piece).isInvisible) return false;
    if (!this.#isDark && !this.#drawnFog.length) return true;
    const { x, y } = piece.shape.center;
    const { w, h } = piece.shape.getBoundingBox();
    return SAMPLE_OFFSETS.some(([dx, dy]) => this.#isPointVisible({ x: x + dx * w, y: y + dy * h }, player));
  }

  /**
   * Returns the part of the table that a player sees, or null where there is no fog.
   * @param {string} player their name
   * @returns {SightStep[] | null}
   */
  sightOf(player) {
    const drawn = drawnFogSteps(this.#drawnFog, MAX_SEE_THROUGH_OPACITY);
    if (!this.#isDark) return drawn.length ? [{ operation: "add", shapes: [EVERYWHERE] }, ...drawn] : null;
    const sources = this.#visionSourcesOf(player);
    const near = sources.map((source) => ({ points: circleAround(source, darkVisionRadius(source)) }));
    const lit = this.#lightsFor(player).flatMap(({ shape, aura, radius }) =>
      inLineOfSight(shape, circleAround(shape, radius, aura)),
    );
    /** @type {SightStep[]} */
    const steps = [{ operation: "add", shapes: [...near, ...lit] }];
    if (this.#needsLineOfSight) {
      const shapes = sources.flatMap((source) => inLineOfSight(source, circleAround(source, this.#visionRange)));
      steps.push({ operation: "keep", shapes });
    }
    return [...steps, ...drawn];
  }

  /** The lights that shine for a player. @param {string} player */
  #lightsFor(player) {
    const sources = this.#visionSourcesOf(player);
    return this.#lights.filter(({ shape, aura }) => aura.visible || sources.includes(shape));
  }

  /** @param {WorldPoint} point @param {string} player */
  #isPointVisible(point, player) {
    const isInDarkness = this.#isDark && !(this.#isLit(point, player) && this.#isInSight(point, player));
    return fogOpacity(this.#drawnFog, point, isInDarkness ? 1 : 0) < MAX_SEE_THROUGH_OPACITY;
  }

  /** @param {string} player */
  #visionSourcesOf(player) {
    let sources = this.#visionSources.get(player);
    if (!sources) {
      const board = this.#board;
      const baseOf = new Map(Array.from(board.pieces.values(), ({ shape, base }) => [shape, base]));
      sources = this.#shapes.filter((shape) => board.hasRight(baseOf.get(shape) ?? shape, player, "vision"));
      this.#visionSources.set(player, sources);
    }
    return sources;
  }

  /** @param {WorldPoint} point @param {string} player */
  #isInSight(point, player) {
    if (!this.#needsLineOfSight) return true;
    return this.#visionSourcesOf(player).some(
      (source) => distanceFrom(source, point) < this.#visionRange && hasLineOfSight(source, point),
    );
  }

  /** @param {WorldPoint} point @param {string} player */
  #isLit(point, player) {
    const sources = this.#visionSourcesOf(player);
    if (sources.some((source) => distanceFrom(source, point) < darkVisionRadius(source))) return true;
    return this.#lightsFor(player).some(
      ({ shape, aura, radius }) =>
        distanceFrom(shape, point) < radius && isInCone(shape, aura, point) && hasLineOfSight(shape, point),
    );
  }
}

/** @param {HostObject} source */
function darkVisionRadius(source) {
  return DARK_VISION_WIDTHS * source.getBoundingBox().w;
}

/** @param {HostObject} shape @param {WorldPoint} point */
function distanceFrom({ center }, point) {
  return Math.hypot(point.x - center.x, point.y - center.y);
}

/** Whether no wall is between a shape and a point. @param {HostObject} shape @param {WorldPoint} point */
function hasLineOfSight(shape, point) {
  // Reading this property makes the host bring `_visionPolygon` up to date.
  if (!shape.visionPolygon) return false;
  const behind = [...shape._behindPatches.values()].flat().map((patch) => patch.points);
  return [shape._visionPolygon ?? [], ...behind].some((polygon) => isInPolygon(polygon, [point.x, point.y]));
}
