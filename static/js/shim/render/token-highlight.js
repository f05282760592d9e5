// The token that the user points at in a panel, or has chosen there. It lights up on the table, and pictures that cover
// it fade and let clicks through. A choice lasts until the user has next used the table, or has done something.
/** @import { Host } from "../host" */
/** @import { View } from "../protocol" */
import { safely } from "../errors.js";
import { debounce } from "../scheduling.js";
import { areaOf, overlap } from "./boxes.js";

// On Windows a context menu opens only after the button is released, and must still find the same token.
const RELEASE_DELAY_MS = 300;
const MIN_COVERED_SHARE = 0.4;

export class TokenHighlight {
  #host;
  #onChange;
  /** @type {string | null} */
  #pointed = null;
  /** @type {string | null} */
  #chosen = null;

  /** @param {Host} host @param {() => void} onChange */
  constructor(host, onChange) {
    this.#host = host;
    this.#onChange = onChange;
    const endChoiceSoon = debounce(RELEASE_DELAY_MS, () => this.endChoice());
    const point = safely((/** @type {Event} */ event) => this.#set(tokenOf(event), this.#chosen));
    const choose = safely((/** @type {MouseEvent} */ event) => {
      const token = tokenOf(event);
      if (!token) return;
      this.#set(this.#pointed, token);
      host.select?.(token);
    });
    const release = safely(
      (/** @type {PointerEvent} */ event) => this.#chosen && host.isOnTable(event) && endChoiceSoon(),
    );
    for (const name of ["pointerover", "focusin"]) addEventListener(name, point, true);
    addEventListener("click", choose, true);
    addEventListener("pointerup", release, true);
  }

  endChoice() {
    this.#set(this.#pointed, null);
  }

  get token() {
    return this.#pointed ?? this.#chosen;
  }

  /**
   * Returns the tokens whose pictures cover much of the highlighted one.
   * @param {View | null} view
   */
  covering(view) {
    const box = this.token && view?.tokens[this.token] ? this.#host.pictureBox(this.token) : null;
    if (!box || !view) return [];
    return Object.keys(view.tokens).filter((id) => {
      const other = id === this.token ? null : this.#host.pictureBox(id);
      return other && overlap(box, other) > MIN_COVERED_SHARE * areaOf(box);
    });
  }

  /** @param {string | null} pointed @param {string | null} chosen */
  #set(pointed, chosen) {
    const before = this.token;
    this.#pointed = pointed;
    this.#chosen = chosen;
    if (this.token !== before) this.#onChange();
  }
}

/** @param {Event} event */
function tokenOf({ target }) {
  return (target instanceof Element && target.closest(".ez [data-token]")?.getAttribute("data-token")) || null;
}
