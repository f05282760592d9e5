/** @import { Board, Piece } from "./board.js" */
/** @import { Native } from "./seams.js" */
import { CELL, setting } from "./seams.js";

/** @typedef {{ x: number, y: number }} Spot in world units */

// In the dark, the host shows this many of a token's widths around it.
const OWN_GLOW = 0.8;
// The middle and four points near the rim: a token that is half round a corner is seen.
const SAMPLES = [0, 1, 2, 3, 4].map((i) => (i ? [Math.cos((i * Math.PI) / 2), Math.sin((i * Math.PI) / 2)] : [0, 0]));

/**
 * What each player can see, worked out on the DM's page from the host's walls, lights and fog shapes. The host's own
 * test reads a pixel of one screen, so it knows nothing of other users or of what is scrolled out of view.
 */
export class Fog {
  /** @type {Map<string, Native[]>} */
  #eyes = new Map();

  /** @param {Board} board */
  constructor(board) {
    const { seams } = board;
    this.board = board;
    this.isDark = setting(seams, "fullFow");
    // Line of sight only narrows the lights, so with no darkness it hides nothing.
    this.needsSight = this.isDark && setting(seams, "fowLos");
    this.worldPerUnit = CELL / setting(seams, "unitSize");
    this.range = setting(seams, "visionMaxRange") * this.worldPerUnit;
    this.patches = board
      .shapes("fow")
      .filter((shape) => shape.options.preFogShape)
      .reverse();
    this.shapes = ["map", "tokens", "fow"].flatMap((layer) => board.shapes(layer)).filter((s) => !s.options.skipDraw);
    this.lights = (this.isDark ? this.shapes : []).flatMap((shape) =>
      seams.systems.auras
        .getAll(shape.id, true)
        .filter((/** @type {Native} */ aura) => aura.active && aura.visionSource)
        .map((/** @type {Native} */ aura) => ({ shape, aura })),
    );
  }

  /** @param {Piece} piece @param {string} name a player's */
  shows(piece, name) {
    if (this.board.grants(piece.base, name, "vision")) return true;
    if (this.board.properties(piece).isInvisible) return false;
    if (!this.isDark && !this.patches.length) return true;
    const [{ x, y }, { w, h }] = [piece.shape.center, piece.shape.getBoundingBox()];
    return SAMPLES.some(([dx, dy]) => this.#isClear({ x: x + dx * w * 0.4, y: y + dy * h * 0.4 }, name));
  }

  /** @param {Spot} spot @param {string} name */
  #isClear(spot, name) {
    // Fog that the DM has drawn or lifted goes before all else, and the last one drawn decides.
    const patch = this.patches.find((shape) => shape.contains(spot));
    if (patch) return patch.globalCompositeOperation === "source-over";
    return !this.isDark || (this.#isLit(spot, name) && this.#isInSight(spot, name));
  }

  /** @param {string} name */
  #eyesOf(name) {
    const { board } = this;
    if (!this.#eyes.has(name)) {
      const baseOf = new Map(Array.from(board.pieces.values(), ({ shape, base }) => [shape, base]));
      this.#eyes.set(
        name,
        this.shapes.filter((shape) => board.grants(baseOf.get(shape) ?? shape, name, "vision")),
      );
    }
    return this.#eyes.get(name) ?? [];
  }

  /** @param {Spot} spot @param {string} name */
  #isInSight(spot, name) {
    return !this.needsSight || this.#eyesOf(name).some((eye) => apart(eye, spot) < this.range && reaches(eye, spot));
  }

  /** @param {Spot} spot @param {string} name */
  #isLit(spot, name) {
    const eyes = this.#eyesOf(name);
    if (eyes.some((eye) => apart(eye, spot) < OWN_GLOW * eye.getBoundingBox().w)) return true;
    return this.lights.some(
      ({ shape, aura }) =>
        (aura.visible || eyes.includes(shape)) &&
        apart(shape, spot) < ((aura.value || 0) + (aura.dim || 0)) * this.worldPerUnit &&
        isInCone(shape, aura, spot) &&
        reaches(shape, spot),
    );
  }
}

/** @param {Native} shape @param {Spot} spot */
const apart = ({ center }, spot) => Math.hypot(spot.x - center.x, spot.y - center.y);

/** @param {Native} shape @param {Native} aura @param {Spot} spot */
function isInCone({ center, angle }, aura, spot) {
  const off = Math.atan2(spot.y - center.y, spot.x - center.x) - angle - (aura.direction * Math.PI) / 180;
  return aura.angle >= 360 || Math.cos(off) >= Math.cos((aura.angle * Math.PI) / 360);
}

/** Whether no wall is between. @param {Native} shape @param {Spot} spot */
function reaches(shape, spot) {
  // Reading the path makes the host bring the polygon up to date.
  if (!shape.visionPolygon) return false;
  const behind = [...shape._behindPatches.values()].flat().map((patch) => patch.points);
  return [shape._visionPolygon ?? [], ...behind].some((polygon) => encloses(polygon, spot));
}

/** @param {[number, number][]} polygon @param {Spot} spot */
function encloses(polygon, { x, y }) {
  const crossed = polygon.filter(([x0, y0], index) => {
    const [x1, y1] = polygon[(index + 1) % polygon.length];
    return y0 > y !== y1 > y && x < x0 + ((x1 - x0) * (y - y0)) / (y1 - y0);
  });
  return crossed.length % 2 === 1;
}
