// Where the fight panel is, and whether it is folded. The browser remembers both.
/** @import { Host } from "../host" */
/** @import { Point } from "../protocol" */
import { StoredMap } from "../connection/stored-map.js";

// A panel that is let go this near an edge of the window docks there.
const DOCKING_PX = 16;
// On a narrower screen the panel would cover the table, so it starts folded.
const MIN_UNFOLDED_WIDTH_PX = 700;

/** @typedef {{ side: "left" | "right" | null, at: Point, isFolded: boolean }} DockState */

export class Dock {
  /** @type {StoredMap<DockState>} */
  #stored = new StoredMap(undefined, "panels");
  #layout;
  /** @type {DockState} */
  #state;

  /** @param {Host["layout"]} layout */
  constructor(layout) {
    this.#layout = layout;
    const isFolded = this.isOnPhone;
    this.#state = { side: layout?.dockSide ?? "right", at: [0, 0], isFolded, ...this.#stored.get("fight") };
  }

  /** The edge at which it is docked. Null while it floats, with its top left corner `at`. */
  get side() {
    return this.#state.side;
  }

  get at() {
    return this.#state.at;
  }

  /** Whether the panel has no room beside the table. */
  get isOnPhone() {
    return innerWidth < MIN_UNFOLDED_WIDTH_PX && !this.#layout?.dockElement;
  }

  get isFolded() {
    return this.#state.isFolded;
  }

  /** Whether it is docked in an element that the host has for it. */
  get isInHost() {
    return Boolean(this.#layout?.dockElement) && this.side === (this.#layout?.dockSide ?? "right");
  }

  /** The edge to which the dock button sends it. */
  get nextSide() {
    if (!this.side) return this.#layout?.dockSide ?? "right";
    return this.side === "left" ? "right" : "left";
  }

  toggleFold() {
    this.#change({ isFolded: !this.isFolded });
  }

  dockAtNextSide() {
    this.#change({ side: this.nextSide });
  }

  /** @param {Point} at @param {number} width @param {boolean} isDropped */
  dragTo(at, width, isDropped) {
    this.#state = { ...this.#state, side: null, at };
    if (!isDropped) return;
    if (at[0] < DOCKING_PX) this.#change({ side: "left" });
    else this.#change({ side: at[0] + width > innerWidth - DOCKING_PX ? "right" : null });
  }

  /** @param {Partial<DockState>} changes */
  #change(changes) {
    this.#state = { ...this.#state, ...changes };
    this.#stored.set("fight", this.#state);
  }
}
