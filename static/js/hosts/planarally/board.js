// The tokens of the current location, and screen coordinates. "Shape" is PlanarAlly's word for any object on a layer.
/** @import { Point } from "../../shim/protocol" */
/** @import { HostObject, Internals } from "./internals.js" */
import { snapToGrid, toCells, WORLD_UNITS_PER_CELL } from "./geometry.js";
import { locationSetting } from "./internals.js";

// The host has no flag for a token. Shapes of other types are drawings or spell templates.
const TOKEN_TYPES = ["assetrect", "circulartoken"];
const DM_ROLE = 1;

/**
 * A token and the host's shape for it. `base` has the id and the access rights. It differs from `shape` for a token with variants.
 * @typedef {{ id: string, shape: HostObject, base: HostObject }} Piece
 */

export class Board {
  /** @type {{ floor: HostObject, pieces: Map<string, Piece> } | null} */
  #cachedScan = null;

  /** @param {Internals} internals */
  constructor(internals) {
    this.internals = internals;
  }

  /** A location has one fight. It is on the floor with most of the players' tokens, so that every page picks the same. */
  get floor() {
    return this.#scan.floor;
  }

  get pieces() {
    return this.#scan.pieces;
  }

  /** The floor and its tokens. They are cached until the current task's code has run. */
  get #scan() {
    if (this.#cachedScan) return this.#cachedScan;
    queueMicrotask(() => {
      this.#cachedScan = null;
    });
    const { raw, currentFloor } = this.internals.state.floors;
    let floor = currentFloor.value;
    let highestCount = 0;
    for (const candidate of raw.floors) {
      const count = this.#piecesOn(candidate).filter((piece) => this.belongsToPlayers(piece)).length;
      if (count > highestCount) {
        floor = candidate;
        highestCount = count;
      }
    }
    const pieces = floor ? this.#piecesOn(floor) : [];
    this.#cachedScan = { floor, pieces: new Map(pieces.map((piece) => [piece.id, piece])) };
    return this.#cachedScan;
  }

  /** @param {string} name @param {HostObject} floor @returns {HostObject} undefined if this page has no such layer */
  layer(name, floor = this.floor) {
    const { floors } = this.internals.systems;
    return floor && floors.getLayers(floor) ? floors.getLayer(floor, name) : undefined;
  }

  /** @param {string} name @param {HostObject} floor @returns {HostObject[]} */
  shapes(name, floor = this.floor) {
    return this.layer(name, floor)?.getShapes({ includeComposites: false, onlyInView: false }) ?? [];
  }

  /** Only the token layer counts: a DM keeps on their own layer what is not in play yet. @param {HostObject} floor @returns {Piece[]} */
  #piecesOn(floor) {
    const shapes = this.shapes("tokens", floor);
    const bases = new Map(shapes.filter((shape) => shape.variants).map((base) => [base.activeVariant, base]));
    const spawns = locationSetting(this.internals, "spawnLocations") ?? [];
    return shapes
      .filter((shape) => TOKEN_TYPES.includes(shape.type) && !shape.options.skipDraw && shape.parentId === undefined)
      .map((shape) => {
        const base = bases.get(shape.id) ?? shape;
        return { id: this.internals.getGlobalId(base.id), shape, base };
      })
      .filter((piece) => !spawns.includes(piece.id));
  }

  /** @param {(shape: HostObject) => boolean} test */
  find(test) {
    return [...this.pieces.values()].find((piece) => test(piece.shape));
  }

  /** In cells. @param {Piece} piece */
  sizeOf({ shape }) {
    const { x, y } = shape.getSize(locationSetting(this.internals, "gridType"));
    return Math.max(x, y);
  }

  /** @param {Piece} piece @returns {HostObject} */
  properties({ shape }) {
    return this.internals.systems.properties.export(shape.id);
  }

  /** Whether any player may move it, by their own rights or the default ones. @param {Piece} piece */
  belongsToPlayers(piece) {
    const players = [...this.internals.state.players.raw.players.values()].filter((player) => player.role !== DM_ROLE);
    const { access } = this.internals.systems;
    return [access.getDefault(piece.base.id), ...players.map(({ name }) => access.getAccess(piece.base.id, name))].some(
      (rights) => rights?.movement || rights?.edit,
    );
  }

  /** @param {HostObject} base @param {string} name a user's @param {"movement" | "vision" | "edit"} right */
  hasRight(base, name, right) {
    const { access } = this.internals.systems;
    return Boolean(access.getDefault(base.id)[right] || access.getAccess(base.id, name)?.[right]);
  }

  /** Turns off a token's invisibility, for everybody. @param {Piece} piece */
  makeVisible(piece) {
    if (!this.properties(piece).isInvisible) return;
    this.internals.systems.properties.setIsInvisible(piece.shape.id, false, { server: true, ui: true });
  }

  /** Sets or clears a token's "defeated", for everybody. @param {Piece} piece @param {boolean} isDefeated */
  setDefeated(piece, isDefeated) {
    this.internals.systems.properties.setIsDefeated(piece.shape.id, isDefeated, { server: true, ui: true });
  }

  /** @param {string} token */
  position(token) {
    const piece = this.pieces.get(token);
    return piece ? toCells(piece.shape.center) : null;
  }

  /** @param {number} x @param {number} y @returns {Point} */
  toTable(x, y) {
    const { zoom, panX, panY } = this.internals.state.position.readonly;
    return toCells({ x: x / zoom - panX, y: y / zoom - panY });
  }

  /** @param {Point} at @returns {Point} */
  toScreen([x, y]) {
    const { zoom, panX, panY } = this.internals.state.position.readonly;
    return [(x * WORLD_UNITS_PER_CELL + panX) * zoom, (y * WORLD_UNITS_PER_CELL + panY) * zoom];
  }

  /** @param {string} token */
  pictureBox(token) {
    const shape = this.pieces.get(token)?.shape;
    if (!shape) return null;
    const { topLeft, botRight } = shape.getAABB();
    const [[left, top], [right, bottom]] = [topLeft, botRight].map((corner) => this.toScreen(toCells(corner)));
    return { left, top, right, bottom, isRound: shape.type === "circulartoken" };
  }

  /** @param {Point} at @param {number} size @returns {Point} */
  snap(at, size) {
    if (!locationSetting(this.internals, "useGrid") || locationSetting(this.internals, "gridType") !== "SQUARE")
      return at;
    return snapToGrid(at, size);
  }

  /** The tokens at a point on the active layer, in the host's order: selected ones, then from the top. @param {Point} at */
  piecesAt([x, y]) {
    const { state, systems } = this.internals;
    const layer = state.floors.currentLayer.value;
    const selected = systems.selected.get({ includeComposites: false });
    return [...this.pieces.values()]
      .filter(
        ({ shape }) =>
          shape.layer === layer && shape.contains({ x: x * WORLD_UNITS_PER_CELL, y: y * WORLD_UNITS_PER_CELL }),
      )
      .reverse()
      .sort((a, b) => Number(selected.includes(b.shape)) - Number(selected.includes(a.shape)));
  }

  get selection() {
    const selected = this.internals.systems.selected.get({ includeComposites: false });
    return [...this.pieces.values()].filter(({ shape }) => selected.includes(shape));
  }

  /** @param {Piece} piece */
  select({ shape }) {
    this.internals.systems.selected.set(shape.id);
    shape.invalidate(true);
  }
}
