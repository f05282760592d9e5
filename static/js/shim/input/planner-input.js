// Pointer and keyboard input for the move planner that is opened from a token's menu.
/** @import { Point } from "../protocol" */
/** @import { OpenPanel } from "../render/panels.js" */
/** @import { InputParts } from "./table-input.js" */
import { isSamePlace } from "../geometry.js";
import { keepOnTable } from "./keep-on-table.js";

export class PlannerInput {
  #parts;
  #panel;

  /** @param {InputParts} parts @param {OpenPanel} panel */
  constructor(parts, panel) {
    this.#parts = parts;
    this.#panel = panel;
    this.token = String(panel.values.token);
  }

  /**
   * Previews the path up to the pointer.
   * @param {Point | null} at null when the pointer is off the table
   */
  hover(at) {
    const pointer = at ? this.#allowedSpot(at) : null;
    if (String(pointer) !== String(this.#panel.values.pointer ?? null)) this.#panel.set({ pointer });
  }

  /**
   * Adds a corner. A second click on the last corner starts the move, so that no keyboard is needed.
   * @param {Point} at
   */
  click(at) {
    const corner = this.#allowedSpot(at);
    const last = this.#path.at(-1);
    if (last && isSamePlace(last, corner)) return this.#walk();
    return this.#panel.set({ path: [...this.#path, corner], pointer: null });
  }

  /**
   * @param {string} key
   * @returns {boolean} whether the planner uses this key
   */
  handleKey(key) {
    if (key === "Enter") this.#walk();
    else if (key === "Backspace") this.#panel.set({ path: this.#path.slice(0, -1) });
    else if (key === "Escape") this.#panel.close();
    else return false;
    return true;
  }

  get #path() {
    return /** @type {Point[]} */ (this.#panel.values.path ?? []);
  }

  /** @param {Point} to */
  #allowedSpot(to) {
    const { host, client } = this.#parts;
    return keepOnTable(host.bounds(), client.view?.tokens[this.token]?.size ?? 1, to);
  }

  /** Makes the move that the preview shows, which goes on from the last corner to the pointer. */
  async #walk() {
    const pointer = /** @type {Point | null | undefined} */ (this.#panel.values.pointer);
    const last = this.#path.at(-1);
    const goesOn = pointer && !(last && isSamePlace(last, pointer));
    await this.#panel.set({ path: goesOn ? [...this.#path, pointer] : this.#path, pointer: null });
    await this.#parts.entries.pressPrimary(this.#panel);
  }
}
