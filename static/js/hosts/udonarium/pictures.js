/** @import { Look } from "../../shim/host" */
/** @import { Point } from "../../shim/protocol" */
/** @import { Pieces } from "./pieces.js" */
/** @import { Native } from "./seams.js" */
import { coalesced, safely } from "../../shim/safely.js";
import { CELL } from "./pieces.js";
import { Seams } from "./seams.js";

/** The characters as they are on this screen: their elements, their drags, and the camera. */
export class Pictures {
  /** The directives that drag characters, by their elements. Lily has two for each. @type {Map<Element, Native>} */
  #movables = new Map();
  /** @type {((token: string) => Look) | null} */
  #look = null;

  redress = coalesced(async () => this.#dress());

  /** @param {Seams} seams @param {Pieces} pieces */
  constructor(seams, pieces) {
    this.seams = seams;
    this.pieces = pieces;
    const meet = safely((/** @type {Native} */ key) => {
      if (!Seams.isMovable(key)) return;
      this.#movables.set(key.nativeElement, key);
      this.redress();
    });
    seams.components.forEach(meet);
    const { bus } = seams;
    const { registerListener } = bus;
    bus.registerListener = (/** @type {Native} */ listener) => {
      meet(listener.key);
      return registerListener.call(bus, listener);
    };
  }

  /** @param {Native | null} piece */
  movablesOf(piece) {
    return [...this.#movables.values()].filter(
      (each) => each.tabletopObject === piece && each.nativeElement.isConnected,
    );
  }

  /** @param {Event} event @returns {Native | null} */
  pieceUnder({ target }) {
    const element = target instanceof Element ? target.closest("game-character")?.querySelector(".component") : null;
    return (element && this.#movables.get(element)?.tabletopObject) ?? null;
  }

  /** @param {PointerEvent} event */
  tokenAt(event) {
    const piece = this.pieceUnder(event);
    const turns = event.target instanceof Element && event.target.closest(".rotate-grab");
    return piece && !turns && !piece.isLock ? this.pieces.idOf(piece) : null;
  }

  /** @param {string} token @param {PointerEvent} event */
  veto(token, event) {
    const enabled = this.movablesOf(this.pieces.onFloor(token)).filter((movable) => !movable.isDisable);
    for (const movable of enabled) movable.isDisable = true;
    // With Shift, the host would start to select by area as well.
    const swallow = (/** @type {Event} */ press) => press.stopPropagation();
    if (event.shiftKey && !event.altKey) addEventListener("mousedown", swallow, true);
    return () => {
      for (const movable of enabled) movable.isDisable = false;
      removeEventListener("mousedown", swallow, true);
    };
  }

  selection() {
    const selected = /** @type {Native[]} */ (this.seams.table.selectionService?.objects ?? []);
    return selected.flatMap((piece) => this.pieces.idOf(piece) ?? []);
  }

  /** @param {number} x @param {number} y @returns {Point} */
  toTable(x, y) {
    const local = this.seams.table.coordinateService.convertToLocal({ x, y, z: 0 }, this.seams.floor);
    return [local.x / CELL, local.y / CELL];
  }

  /** @param {Point} at @returns {Point} */
  toScreen(at) {
    const point = { x: at[0] * CELL, y: at[1] * CELL, z: 0 };
    const { x, y } = this.seams.table.coordinateService.convertToGlobal(point, this.seams.floor);
    return [x, y];
  }

  /** As the host does: the corner, to half a cell. @param {Point} at @param {number} size @returns {Point} */
  snap([x, y], size) {
    const snapped = (/** @type {number} */ each) => Math.round((each - size / 2) * 2) / 2 + size / 2;
    return this.seams.selecter.gridSnap ? [snapped(x), snapped(y)] : [x, y];
  }

  /** @param {(token: string) => Look} look */
  dress(look) {
    this.#look = look;
    this.redress();
  }

  #dress() {
    for (const [element, movable] of this.#movables) {
      if (!element.isConnected && movable.input?.isDestroyed !== false) this.#movables.delete(element);
      const [id, whole] = [
        movable.tabletopObject && this.pieces.idOf(movable.tabletopObject),
        element.closest("game-character"),
      ];
      if (!id || !this.#look || !(whole instanceof HTMLElement)) continue;
      const { suffix, ...marks } = this.#look(id);
      for (const [mark, on] of Object.entries(marks)) whole.toggleAttribute(`data-ez-${mark}`, on);
      whole.style.setProperty("--ez-suffix", suffix && JSON.stringify(suffix));
    }
  }
}
