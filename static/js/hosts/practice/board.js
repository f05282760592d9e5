/** @import { Point } from "../../shim/protocol" */
import { SAMPLES } from "../samples.js";
import { words } from "./words.js";

export const WIDTH = 20;
export const HEIGHT = 15;
const LONG_PRESS_MS = 500;

/** @type {[Point, number][]} */
const STARTS = [
  [[5.5, 9.5], 1],
  [[8.5, 8.5], 1],
  [[5.5, 3.5], 3],
  [[6.5, 11.5], 1],
  [[12.5, 12.5], 1],
  [[5.5, 13.5], 1],
];

/** @typedef {{ id: string, name: string, size: number, at: Point, element: HTMLElement }} Piece */

/** The six tokens on a grid, and dragging them. */
export class Board {
  /** @type {Map<string, Piece>} */
  pieces = new Map();
  /** @type {Set<string>} */
  vetoed = new Set();
  /** @type {Piece | null} */
  dragged = null;
  /** @type {(token: string, at: Point) => void} */
  onDrop = () => {};
  /** @type {(token: string, x: number, y: number) => void} */
  onMenu = () => {};

  /** @param {HTMLElement} floor */
  constructor(floor) {
    this.floor = floor;
    for (const [index, [id, sample]] of Object.entries(SAMPLES).entries()) {
      const [[at, size], letter] = [STARTS[index], "ABC"[index % 3]];
      const name = (sample?.start.npc ? words.monster : words.character) + letter;
      const element = Object.assign(document.createElement("button"), { title: name, textContent: letter });
      element.className = sample?.start.npc ? "token monster" : "token";
      element.setAttribute("aria-label", name);
      element.dataset.piece = id;
      element.style.setProperty("--size", String(size));
      const piece = { id, name, size, at, element };
      element.onpointerdown = (press) => this.#grab(piece, press);
      element.oncontextmenu = (event) => {
        event.preventDefault();
        if (/** @type {PointerEvent} */ (event).pointerType !== "touch") this.#menu(piece);
      };
      // A click with no pointer comes from the keyboard.
      element.onclick = (event) => event.detail || this.#menu(piece);
      this.pieces.set(id, piece);
      this.place(id, at);
      floor.append(element);
    }
  }

  /** @param {string} id @param {Point} at */
  place(id, at) {
    const piece = this.pieces.get(id);
    if (!piece) return;
    piece.at = at;
    Object.assign(piece.element.style, { left: `${(100 * at[0]) / WIDTH}%`, top: `${(100 * at[1]) / HEIGHT}%` });
  }

  /** @param {number} x @param {number} y @returns {Point} */
  toTable(x, y) {
    const box = this.floor.getBoundingClientRect();
    return [((x - box.left) * WIDTH) / box.width, ((y - box.top) * HEIGHT) / box.height];
  }

  /** @param {Point} at @returns {Point} */
  toScreen(at) {
    const box = this.floor.getBoundingClientRect();
    return [box.left + (at[0] * box.width) / WIDTH, box.top + (at[1] * box.height) / HEIGHT];
  }

  /** To half a cell, and not off the board. @param {Point} at @returns {Point} */
  snap([x, y]) {
    return [Math.min(Math.max(Math.round(x * 2) / 2, 0), WIDTH), Math.min(Math.max(Math.round(y * 2) / 2, 0), HEIGHT)];
  }

  /** @param {Piece} piece */
  #menu(piece) {
    this.onMenu(piece.id, ...this.toScreen(piece.at));
  }

  /** @param {Piece} piece @param {PointerEvent} press */
  #grab(piece, press) {
    if (press.button !== 0) return;
    const [x, y] = this.toScreen(piece.at);
    const [listening, isFree] = [new AbortController(), !this.vetoed.has(piece.id)];
    const end = () => {
      clearTimeout(held);
      listening.abort();
      piece.element.classList.remove("dragged");
      if (this.dragged) {
        this.place(piece.id, this.snap(piece.at));
        this.onDrop(piece.id, piece.at);
      }
      this.dragged = null;
    };
    const longPress = () => {
      end();
      this.#menu(piece);
    };
    const held = press.pointerType === "touch" ? setTimeout(longPress, LONG_PRESS_MS) : 0;
    /** @param {PointerEvent} event */
    const move = (event) => {
      const [dx, dy] = [event.clientX - press.clientX, event.clientY - press.clientY];
      if (!this.dragged && Math.hypot(dx, dy) < 5) return;
      clearTimeout(held);
      if (!isFree) return;
      this.dragged = piece;
      piece.element.classList.add("dragged");
      this.place(piece.id, this.toTable(x + dx, y + dy));
    };
    addEventListener("pointermove", move, { signal: listening.signal });
    for (const name of ["pointerup", "pointercancel"]) addEventListener(name, end, { signal: listening.signal });
  }
}
