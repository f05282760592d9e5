/** @import { Point } from "../../shim/protocol" */
/** @import { Native, Seams } from "./seams.js" */
import { CELL, inCells, setting } from "./seams.js";

// The host has no flag for a token. What else lies on these layers is a drawing or a spell's template.
const TOKEN_TYPES = ["assetrect", "circulartoken"];

/**
 * `base` holds the id and the access rights. It differs from `shape` for a token with variants.
 * @typedef {{ id: string, shape: Native, base: Native }} Piece
 */

/** The tokens of this location, and where they are on the screen. */
export class Board {
  /** @type {{ floor: Native, pieces: Map<string, Piece> } | null} */
  #found = null;

  /** @param {Seams} seams */
  constructor(seams) {
    this.seams = seams;
  }

  /** A location has one fight. It is on the floor with most of the players' tokens, which every page can tell. */
  get floor() {
    return this.#survey.floor;
  }

  get pieces() {
    return this.#survey.pieces;
  }

  /** One look at the board serves all that is asked in the same moment. */
  get #survey() {
    if (this.#found) return this.#found;
    queueMicrotask(() => {
      this.#found = null;
    });
    const { raw, currentFloor } = this.seams.state.floors;
    let [floor, most] = [currentFloor.value, 0];
    for (const each of raw.floors) {
      const count = this.#piecesOn(each, "tokens").filter((piece) => this.isPlayers(piece)).length;
      if (count > most) [floor, most] = [each, count];
    }
    const pieces = floor ? ["tokens", "dm"].flatMap((layer) => this.#piecesOn(floor, layer)) : [];
    this.#found = { floor, pieces: new Map(pieces.map((piece) => [piece.id, piece])) };
    return this.#found;
  }

  /** @param {string} name @param {Native} floor @returns {Native} undefined if this page has no such layer */
  layer(name, floor = this.floor) {
    const { floors } = this.seams.systems;
    return floor && floors.getLayers(floor) ? floors.getLayer(floor, name) : undefined;
  }

  /** @param {string} name @param {Native} floor @returns {Native[]} */
  shapes(name, floor = this.floor) {
    return this.layer(name, floor)?.getShapes({ includeComposites: false, onlyInView: false }) ?? [];
  }

  /** @param {Native} floor @param {string} layer @returns {Piece[]} */
  #piecesOn(floor, layer) {
    const shapes = this.shapes(layer, floor);
    const bases = new Map(shapes.filter((shape) => shape.variants).map((base) => [base.activeVariant, base]));
    const spawns = setting(this.seams, "spawnLocations") ?? [];
    return shapes
      .filter((shape) => TOKEN_TYPES.includes(shape.type) && !shape.options.skipDraw && shape.parentId === undefined)
      .map((shape) => {
        const base = bases.get(shape.id) ?? shape;
        return { id: this.seams.getGlobalId(base.id), shape, base };
      })
      .filter((piece) => !spawns.includes(piece.id));
  }

  /** @param {(shape: Native) => boolean} test */
  find(test) {
    return [...this.pieces.values()].find((piece) => test(piece.shape));
  }

  /** @param {Piece} piece @returns {Native} */
  properties({ shape }) {
    return this.seams.systems.properties.export(shape.id);
  }

  /** Whether players, or anybody by default, may move it. @param {Piece} piece */
  isPlayers(piece) {
    const players = [...this.seams.state.players.raw.players.values()].filter((player) => player.role !== 1);
    const { access } = this.seams.systems;
    return [access.getDefault(piece.base.id), ...players.map(({ name }) => access.getAccess(piece.base.id, name))].some(
      (rights) => rights?.movement || rights?.edit,
    );
  }

  /** @param {Native} base @param {string} name a user's @param {"movement" | "vision" | "edit"} right */
  grants(base, name, right) {
    const { access } = this.seams.systems;
    return Boolean(access.getDefault(base.id)[right] || access.getAccess(base.id, name)?.[right]);
  }

  /** @param {string} token */
  position(token) {
    const piece = this.pieces.get(token);
    return piece ? inCells(piece.shape.center) : null;
  }

  /** @param {number} x @param {number} y @returns {Point} */
  toTable(x, y) {
    const { zoom, panX, panY } = this.seams.state.position.readonly;
    return inCells({ x: x / zoom - panX, y: y / zoom - panY });
  }

  /** @param {Point} at @returns {Point} */
  toScreen([x, y]) {
    const { zoom, panX, panY } = this.seams.state.position.readonly;
    return [(x * CELL + panX) * zoom, (y * CELL + panY) * zoom];
  }

  /** @param {Point} at @param {number} size @returns {Point} */
  snap(at, size) {
    if (!setting(this.seams, "useGrid") || setting(this.seams, "gridType") !== "SQUARE") return at;
    const half = (Math.max(Math.round(size), 1) % 2) / 2;
    return [Math.round(at[0] - half) + half, Math.round(at[1] - half) + half];
  }

  /** Those under a spot on the active layer, in the host's order: the selected, then from the top. @param {Point} at */
  stackAt([x, y]) {
    const { state, systems } = this.seams;
    const layer = state.floors.currentLayer.value;
    const selected = systems.selected.get({ includeComposites: false });
    return [...this.pieces.values()]
      .filter(({ shape }) => shape.layer === layer && shape.contains({ x: x * CELL, y: y * CELL }))
      .reverse()
      .sort((a, b) => Number(selected.includes(b.shape)) - Number(selected.includes(a.shape)));
  }

  get selection() {
    const selected = this.seams.systems.selected.get({ includeComposites: false });
    return [...this.pieces.values()].filter(({ shape }) => selected.includes(shape));
  }

  /** @param {Piece} piece */
  select({ shape }) {
    this.seams.systems.selected.set(shape.id);
    shape.invalidate(true);
  }
}
