// The characters as they appear on this page: their elements, their drag handlers, and screen coordinates.
/** @import { Point } from "../../shim/protocol" */
/** @import { StyleOf } from "../../shim/render/token-styles.js" */
/** @import { HostObject } from "./internals.js" */
/** @import { Pieces } from "./pieces.js" */
import { safely } from "../../shim/errors.js";
import { singleFlight } from "../../shim/scheduling.js";
import { PIXELS_PER_CELL, snapToGrid } from "./geometry.js";
import { Hiding } from "./hiding.js";
import { Internals } from "./internals.js";
import { NumberedNames } from "./numbered-names.js";
import { PieceStyles } from "./piece-styles.js";

export class Pictures {
  #internals;
  #pieces;
  /**
   * The host's "movable" directives, which handle drags, by their elements. Lily has two for each character.
   * @type {Map<Element, HostObject>}
   */
  #movables = new Map();
  /** @type {WeakMap<HostObject, HTMLElement>} */
  #characters = new WeakMap();
  #styles;
  #hiding;
  #names;
  #applyStylesSoon = singleFlight(async () => this.#applyStyles());

  /** @param {Internals} internals @param {Pieces} pieces */
  constructor(internals, pieces) {
    this.#internals = internals;
    this.#pieces = pieces;
    this.#styles = new PieceStyles(internals, pieces, () => this.applyStyles());
    this.#hiding = new Hiding(
      internals,
      (piece) => this.#styles.get(piece)?.hidden ?? false,
      (piece) => this.movablesOf(piece).length > 0,
    );
    this.#names = new NumberedNames(internals);
    const track = safely((/** @type {HostObject} */ component) => {
      this.#hiding.track(component);
      if (!Internals.isMovable(component)) return;
      this.#movables.set(component.nativeElement, component);
      this.applyStyles();
    });
    for (const component of internals.components) track(component);
    // Every new component registers on the event bus, with itself as the key.
    const { bus } = internals;
    const { registerListener } = bus;
    bus.registerListener = (/** @type {HostObject} */ listener) => {
      track(listener.key);
      return registerListener.call(bus, listener);
    };
  }

  /** @param {HostObject | null} piece */
  movablesOf(piece) {
    return [...this.#movables.values()].filter(
      (movable) => movable.tabletopObject === piece && movable.nativeElement.isConnected,
    );
  }

  /** @param {Event} event @returns {HostObject | null} */
  pieceUnder(event) {
    return this.#objectUnder(event, "game-character");
  }

  /** @param {Event} event @returns {HostObject | null} */
  terrainUnder(event) {
    return this.#objectUnder(event, "terrain");
  }

  /** @param {Event} event @param {string} tagName @returns {HostObject | null} */
  #objectUnder({ target }, tagName) {
    const element = target instanceof Element ? target.closest(tagName)?.querySelector(".component") : null;
    if (!element) return null;
    return this.#movables.get(element)?.tabletopObject ?? null;
  }

  /** @param {PointerEvent} event */
  tokenAt(event) {
    const piece = this.pieceUnder(event);
    const isRotating = event.target instanceof Element && event.target.closest(".rotate-grab");
    return piece && !isRotating && !piece.isLock ? this.#pieces.idOf(piece) : null;
  }

  /** @param {string} token @param {PointerEvent} event */
  blockDrag(token, event) {
    const enabled = this.movablesOf(this.#pieces.onTable(token)).filter((movable) => !movable.isDisable);
    for (const movable of enabled) movable.isDisable = true;
    // With Shift, the host would also start an area selection.
    const stop = (/** @type {Event} */ press) => press.stopPropagation();
    if (event.shiftKey && !event.altKey) addEventListener("mousedown", stop, true);
    return () => {
      for (const movable of enabled) movable.isDisable = false;
      removeEventListener("mousedown", stop, true);
    };
  }

  selection() {
    const selected = /** @type {HostObject[]} */ (this.#internals.table.selectionService?.objects ?? []);
    return selected.flatMap((piece) => this.#pieces.idOf(piece) ?? []);
  }

  /** @param {number} x @param {number} y @returns {Point} */
  toTable(x, y) {
    const { table, tableElement } = this.#internals;
    const local = table.coordinateService.convertToLocal({ x, y, z: 0 }, tableElement);
    return [local.x / PIXELS_PER_CELL, local.y / PIXELS_PER_CELL];
  }

  /** @param {Point} at @param {number} [height] in cells @returns {Point} */
  toScreen(at, height = 0) {
    const { table, tableElement } = this.#internals;
    const local = { x: at[0] * PIXELS_PER_CELL, y: at[1] * PIXELS_PER_CELL, z: height * PIXELS_PER_CELL };
    const { x, y } = table.coordinateService.convertToGlobal(local, tableElement);
    return [x, y];
  }

  /** The upright image and the base together. @param {string} token */
  pictureBox(token) {
    const piece = this.#pieces.onTable(token);
    const character = piece && this.#characters.get(piece);
    const base = character?.querySelector(".component")?.getBoundingClientRect();
    if (!base?.width) return null;
    const image = character?.querySelector(".upright-transform img.image")?.getBoundingClientRect() ?? base;
    const [left, top] = [Math.min(base.left, image.left), Math.min(base.top, image.top)];
    return { left, top, right: Math.max(base.right, image.right), bottom: Math.max(base.bottom, image.bottom) };
  }

  /** Calls `listener` whenever a character or the camera may have begun to move. @param {() => void} listener */
  watchMoves(listener) {
    const camera = this.#internals.tableElement.parentElement;
    if (!camera) return;
    const isPicture = (/** @type {Node} */ node) => node instanceof Element && node.closest("game-character");
    new MutationObserver((changes) => {
      if (changes.some(({ target }) => target === camera || isPicture(target))) listener();
    }).observe(camera, { subtree: true, attributeFilter: ["style", "data-ez-hidden"] });
    camera.addEventListener("load", listener, true);
  }

  /** @param {Point} at @param {number} size */
  snap(at, size) {
    return this.#internals.tableSelecter.gridSnap ? snapToGrid(at, size) : at;
  }

  /** @param {StyleOf} styleOf */
  setStyles(styleOf) {
    this.#styles.styleOf = styleOf;
    this.applyStyles();
  }

  /** Applies the current styles to every picture, before the browser next paints. */
  applyStyles() {
    this.#styles.clearCache();
    this.#applyStylesSoon();
  }

  #applyStyles() {
    for (const [element, movable] of this.#movables) {
      const isDestroyed = !element.isConnected && movable.input?.isDestroyed !== false;
      if (isDestroyed) this.#movables.delete(element);
      const character = element.closest("game-character");
      if (isDestroyed || !movable.tabletopObject || !(character instanceof HTMLElement)) continue;
      const style = this.#styles.get(movable.tabletopObject);
      if (!style) continue;
      const { hidden, dimmed, fallen, done, covering, offset } = style;
      // The host takes a moment to remove a hidden character's element.
      for (const [name, isOn] of Object.entries({ hidden, dimmed, fallen, done, covering })) {
        character.toggleAttribute(`data-ez-${name}`, isOn);
      }
      character.style.setProperty(
        "--ez-offset",
        offset?.map((cells) => `${cells * PIXELS_PER_CELL}px`).join(" ") ?? "",
      );
      this.#characters.set(movable.tabletopObject, character);
    }
    const pieces = [...this.#pieces.byId.values()];
    this.#hiding.refresh(pieces);
    this.#names.refresh(pieces, (piece) => this.#styles.get(piece)?.suffix ?? "");
  }
}
