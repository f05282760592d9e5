// The practice table's board: six tokens on a grid, which can be dragged and right-clicked.
/** @import { Point } from "../../shim/protocol" */
import { render } from "lit-html";
import { clamp, distance, interpolate } from "../../shim/geometry.js";
import { centreOf } from "../../shim/render/boxes.js";
import { SAMPLES } from "../samples.js";
import { PORTRAITS } from "./art.js";
import { strings } from "./strings.js";
import { elevationAt } from "./terrain.js";

export const WIDTH = 20;
export const HEIGHT = 15;
const LONG_PRESS_MS = 500;
const DRAG_THRESHOLD_PX = 5;

// On a small screen, a finger that lands this near a token means it.
const TOUCH_RADIUS_PX = 22;

/** In the order of `SAMPLES`. @type {{ at: Point, size: number, letter: string }[]} */
const LAYOUT = [
  { at: [5.5, 9.5], size: 1, letter: "A" },
  { at: [8.5, 8.5], size: 1, letter: "B" },
  { at: [5.5, 3.5], size: 3, letter: "C" },
  { at: [6.5, 11.5], size: 1, letter: "A" },
  { at: [12.5, 12.5], size: 1, letter: "B" },
  { at: [5.5, 13.5], size: 1, letter: "C" },
];
/** Where each token starts. */
export const START = Object.fromEntries(Object.keys(SAMPLES).map((id, index) => [id, LAYOUT[index].at]));

/** @typedef {{ id: string, name: string, size: number, at: Point, element: HTMLElement }} Piece */

export class Board {
  /** @type {Map<string, Piece>} */
  pieces = new Map();
  /** The tokens that the shim keeps from being dragged. @type {Set<string>} */
  blocked = new Set();
  /** @type {Piece | null} */
  dragged = null;
  /** @type {(token: string, at: Point) => void} */
  onDrop = () => {};
  onElevationChange = () => {};
  onMove = () => {};
  /** @type {(token: string, x: number, y: number) => void} */
  onMenu = () => {};

  /** @param {HTMLElement} floor */
  constructor(floor) {
    this.floor = floor;
    for (const [index, id] of Object.keys(SAMPLES).entries()) this.#addPiece(id, index);
    floor.onpointerdown = (press) => {
      const piece = this.pieceAt(press);
      if (piece) this.#onPress(piece, press);
    };
  }

  /** @param {PointerEvent} event */
  pieceAt({ target, pointerType, clientX, clientY }) {
    const shown = [...this.pieces.values()].filter(({ element }) => !element.hidden);
    const hit = shown.find(({ element }) => element === target);
    if (hit || pointerType !== "touch") return hit;
    const away = (/** @type {Piece} */ piece) =>
      distance(centreOf(piece.element.getBoundingClientRect()), [clientX, clientY]);
    return shown.filter((piece) => away(piece) <= TOUCH_RADIUS_PX).sort((a, b) => away(a) - away(b))[0];
  }

  /** Shows the tour's arrow, or without points hides it. @param {Point} [from] @param {Point} [to] */
  showArrow(from, to) {
    const length = from && to ? distance(from, to) : 0;
    const ends =
      from && to && length > 1.5 ? [0.7 / length, 1 - 0.8 / length].map((part) => interpolate(from, to, part)) : [];
    this.floor.querySelector("#arrow polyline")?.setAttribute("points", ends.join(" "));
  }

  /** @param {string} id @param {number} index */
  #addPiece(id, index) {
    const { at, size, letter } = LAYOUT[index];
    const isMonster = SAMPLES[id]?.start.npc;
    const name = (isMonster ? strings.monster : strings.character) + letter;
    const element = document.createElement("button");
    element.title = name;
    render(PORTRAITS[index], element);
    element.className = isMonster ? "token monster" : "token";
    element.setAttribute("aria-label", name);
    element.dataset.piece = id;
    element.style.setProperty("--size", String(size));
    const piece = { id, name, size, at, element };
    element.oncontextmenu = (event) => {
      event.preventDefault();
      // For touch, `#onPress` detects the long press.
      if (/** @type {PointerEvent} */ (event).pointerType !== "touch") this.#openMenu(piece);
    };
    element.onclick = (event) => {
      const isFromKeyboard = event.detail === 0;
      if (isFromKeyboard) this.#openMenu(piece);
    };
    this.pieces.set(id, piece);
    this.place(id, at);
    this.floor.append(element);
  }

  /** @param {string} id @param {Point} at */
  place(id, at) {
    const piece = this.pieces.get(id);
    if (!piece) return;
    if (elevationAt(at) !== elevationAt(piece.at)) this.onElevationChange();
    piece.at = at;
    piece.element.style.left = `${(100 * at[0]) / WIDTH}%`;
    piece.element.style.top = `${(100 * at[1]) / HEIGHT}%`;
    this.onMove();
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

  /** Returns the nearest half cell on the board. @param {Point} at @returns {Point} */
  snap([x, y]) {
    return [clamp(Math.round(x * 2) / 2, 0, WIDTH), clamp(Math.round(y * 2) / 2, 0, HEIGHT)];
  }

  /** @param {Piece} piece */
  #openMenu(piece) {
    this.onMenu(piece.id, ...this.toScreen(piece.at));
  }

  /** Follows a press, which may become a drag or a long press. @param {Piece} piece @param {PointerEvent} press */
  #onPress(piece, press) {
    if (press.button !== 0) return;
    const [x, y] = this.toScreen(piece.at);
    const listeners = new AbortController();
    const isBlocked = this.blocked.has(piece.id);
    const end = () => {
      clearTimeout(longPressTimer);
      listeners.abort();
      piece.element.classList.remove("dragged");
      if (!this.dragged) return;
      this.dragged = null;
      this.place(piece.id, this.snap(piece.at));
      this.onDrop(piece.id, piece.at);
    };
    const onLongPress = () => {
      end();
      this.#openMenu(piece);
    };
    const longPressTimer = press.pointerType === "touch" ? setTimeout(onLongPress, LONG_PRESS_MS) : 0;
    /** @param {PointerEvent} event */
    const onMove = (event) => {
      const dx = event.clientX - press.clientX;
      const dy = event.clientY - press.clientY;
      if (!this.dragged && Math.hypot(dx, dy) < DRAG_THRESHOLD_PX) return;
      clearTimeout(longPressTimer);
      if (isBlocked) return;
      this.dragged = piece;
      piece.element.classList.add("dragged");
      this.place(piece.id, this.toTable(x + dx, y + dy));
    };
    addEventListener("pointermove", onMove, { signal: listeners.signal });
    for (const name of ["pointerup", "pointercancel"]) addEventListener(name, end, { signal: listeners.signal });
  }
}
