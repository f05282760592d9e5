/** @import { Actions } from "./actions.js" */
/** @import { OpenPanel } from "./panels.js" */
/** @import { Point, Widget } from "./protocol" */
import { isSamePlace } from "./view.js";

/** The planner that was opened from the menu, as the pointer and the keyboard work it. */
export class Planning {
  /** @param {OpenPanel} panel @param {Actions} actions */
  constructor(panel, actions) {
    this.panel = panel;
    this.actions = actions;
    this.token = String(panel.values.token);
  }

  get #path() {
    return /** @type {Point[]} */ (this.panel.values.path ?? []);
  }

  /** @param {Point} at */
  #reached(at) {
    const { host, client } = this.actions;
    const from = this.#path.at(-1) ?? client.view?.tokens[this.token]?.point;
    return (from && host.reach?.(this.token, from, at)) ?? at;
  }

  /** @param {Point | null} spot */
  hover(spot) {
    const pointer = spot && this.#reached(spot);
    if (String(pointer) !== String(this.panel.values.pointer ?? null)) this.panel.set({ pointer });
  }

  /** A second click on the last corner walks, so that a mouse or a finger needs nothing else. @param {Point} spot */
  click(spot) {
    const [at, last] = [this.#reached(spot), this.#path.at(-1)];
    return last && isSamePlace(last, at) ? this.#walk() : this.panel.set({ path: [...this.#path, at], pointer: null });
  }

  /** @param {string} key @returns {boolean} whether the planner took it */
  key(key) {
    if (key === "Enter") this.#walk();
    else if (key === "Backspace") this.panel.set({ path: this.#path.slice(0, -1) });
    else if (key === "Escape") this.panel.close();
    else return false;
    return true;
  }

  async #walk() {
    const { panel } = this;
    const { pointer } = panel.values;
    await panel.set({ path: this.#path.length || !pointer ? this.#path : [pointer], pointer: null });
    const walk = everyWidget(panel.data?.items).find((widget) => widget.command?.do === "move");
    // Closing first keeps a repeated Enter from walking twice.
    if (!walk || walk.why || !panel.panels.open.has(panel)) return;
    panel.close();
    await this.actions.press({ ...walk, label: "" });
  }
}

/** @param {Widget[] | undefined} widgets @returns {Widget[]} */
export function everyWidget(widgets) {
  return (widgets ?? []).flatMap((widget) => [widget, ...everyWidget(widget.items)]);
}
