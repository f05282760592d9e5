// Pointer and keyboard input for a panel that aims at a spot on the table, such as that of an area effect.
/** @import { Point } from "../protocol" */
/** @import { OpenPanel } from "../render/panels.js" */
/** @import { InputParts } from "./table-input.js" */

export class AimInput {
  /** No token is being moved, so the pointer may rest on any. */
  token = "";
  #parts;
  #panel;

  /** @param {InputParts} parts @param {OpenPanel} panel */
  constructor(parts, panel) {
    this.#parts = parts;
    this.#panel = panel;
  }

  /**
   * Previews the spot. The last one stays while the pointer is off the table, so that the panel's fields can be used.
   * @param {Point | null} at @param {string | null} over the token under the pointer
   */
  hover(at, over) {
    if (at && !this.#isAimedAt(at)) this.#panel.set({ pointer: at, over });
  }

  /**
   * Confirms the spot that is previewed. A finger previews nothing until it taps, so it takes a second tap.
   * @param {Point} at @param {string | null} over
   */
  click(at, over) {
    return this.#isAimedAt(at) ? this.#confirm() : this.hover(at, over);
  }

  /**
   * @param {string} key
   * @returns {boolean} whether the panel uses this key
   */
  handleKey(key) {
    if (key === "Enter") this.#confirm();
    else if (key === "Escape") this.#panel.close();
    else return false;
    return true;
  }

  /** @param {Point} at */
  #isAimedAt(at) {
    return String(at) === String(this.#panel.values.pointer);
  }

  async #confirm() {
    await this.#panel.refresh();
    await this.#parts.entries.pressPrimary(this.#panel);
  }
}
