// Pointer and keyboard input for the move planner that is opened from a token's menu.
/** @import { Point } from "../protocol" */
/** @import { OpenPanel } from "../render/panels.js" */
/** @import { InputParts } from "./table-input.js" */
import { isSamePlace } from "../geometry.js";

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
    const pointer = at ? this.#stopAtWalls(at) : null;
    if (String(pointer) !== String(this.#panel.values.pointer ?? null)) this.#panel.set({ pointer });
  }

  /**
   * Adds a corner. A second click on the last corner starts the move, so that no keyboard is needed.
   * @param {Point} at
   */
  click(at) {
    const corner = this.#stopAtWalls(at);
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
  #stopAtWalls(to) {
    const { host, client } = this.#parts;
    const from = this.#path.at(-1) ?? client.view?.tokens[this.token]?.point;
    if (!from) return to;
    return host.stopAtWalls?.(this.token, from, to) ?? to;
  }

  /** Activates the planner's own button for the move. With no corner yet, the token walks to the pointer. */
  async #walk() {
    const panel = this.#panel;
    const { pointer } = panel.values;
    const path = pointer && !this.#path.length ? [pointer] : this.#path;
    await panel.set({ path, pointer: null });
    const button = panel.widgets.find((widget) => widget.command && "path" in widget.command);
    if (!button || button.why || !panel.isOpen) return;
    // Closed first, so that a repeated Enter does not move the token twice.
    panel.close();
    await this.#parts.entries.activate({ ...button, label: "" });
  }
}
