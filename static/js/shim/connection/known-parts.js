// A relayed page names the parts of a panel that it has, and the engine sends only the others (engine/known_parts.py).
/** @import { Panel } from "../protocol" */

export class KnownParts {
  /** @type {{ digest?: string }[]} */
  #parts;

  /** @param {Panel | null} panel as it was last received */
  constructor(panel) {
    const parts = /** @type {{ digest?: string }[]} */ ([...(panel?.items ?? []), ...(panel?.shapes ?? [])]);
    this.#parts = parts.filter((part) => part.digest);
  }

  get digests() {
    return this.#parts.map((part) => String(part.digest));
  }

  /**
   * Puts the known parts in place of their indexes.
   * @param {Panel} panel
   * @returns {Panel}
   */
  fillIn(panel) {
    /** @param {any} part */
    const whole = (part) => (typeof part === "number" ? this.#parts[part] : part);
    return { ...panel, items: panel.items.map(whole), shapes: panel.shapes.map(whole) };
  }
}
