/** @import { Actions } from "./actions.js" */
import { GhostDrag } from "./ghost-drag.js";
import { Planning } from "./planning.js";
import { safely } from "./safely.js";

const SLOP = { mouse: 4, other: 12 };

/**
 * @typedef {object} Press
 * @property {PointerEvent} down
 * @property {string | null} token
 * @property {boolean} moved
 * @property {GhostDrag} [ghost]
 * @property {() => void} [lift] lifts the veto
 */

/** Watches the pointer and the keyboard. Whatever is not meant for a rule passes on to the host untouched. */
export class Pointing {
  /** @type {Press | null} */
  #press = null;
  /** Keys that the planner took. A host may act when they come up: PlanarAlly deletes a token on Backspace. */
  #taken = new Set();

  /** @param {Actions} actions */
  constructor(actions) {
    this.actions = actions;
    this.host = actions.host;
    /** @type {{ [K in keyof WindowEventMap]?: (event: WindowEventMap[K]) => unknown }} */
    const listeners = {
      pointerdown: (event) => this.#down(event),
      pointermove: (event) => this.#move(event),
      pointerup: (event) => this.#up(event),
      pointercancel: () => this.#end()?.ghost?.cancel(),
      contextmenu: () => this.#end()?.ghost?.cancel(),
      keydown: (event) => this.#key(event),
      keyup: (event) => this.#taken.delete(event.key) && event.stopPropagation(),
    };
    for (const [name, listener] of Object.entries(listeners)) {
      addEventListener(name, safely(/** @type {EventListener} */ (listener)), true);
    }
  }

  get #planning() {
    const panel = this.actions.panels.find("planner");
    return panel && !panel.values.drag && this.actions.client.live ? new Planning(panel, this.actions) : null;
  }

  get #picking() {
    const { picking, panels } = this.actions;
    return picking && panels.open.has(picking.panel) ? picking : null;
  }

  /** @param {PointerEvent} down */
  #down(down) {
    // A second finger means a gesture of the host's.
    this.#end()?.ghost?.cancel();
    const view = this.actions.client.live;
    if (!view || down.button !== 0 || !down.isPrimary || !this.host.isOnTable(down)) return;
    const token = this.host.tokenAt(down);
    const known = token === null ? undefined : view.tokens[token];
    /** @type {Press} */
    const press = { down, token: known ? token : null, moved: false };
    this.#press = press;
    if (!token || !known) return;
    if (this.#planning || this.#picking || (down.altKey && !this.host.dragsWithAlt))
      press.lift = this.host.veto(token, down);
    else if ((view.strict || known.stuck) && !down.ctrlKey && (!down.shiftKey || view.role === "gm")) {
      press.ghost = new GhostDrag(this.actions, token, known.at, down);
      press.lift = this.host.veto(token, down);
    }
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (press && event.pointerId === press.down.pointerId) {
      const slop = event.pointerType === "mouse" ? SLOP.mouse : SLOP.other;
      press.moved ||= Math.hypot(event.clientX - press.down.clientX, event.clientY - press.down.clientY) > slop;
      if (press.moved) press.ghost?.move(event);
    }
    const planning = this.#planning;
    planning?.hover(this.host.isOnTable(event) ? this.#spot(event, planning.token) : null);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#end();
    if (!press) return;
    if (press.ghost && press.moved) return press.ghost.drop(event);
    const [planning, picking] = [this.#planning, this.#picking];
    if (planning && (!press.moved || press.token === planning.token))
      return planning.click(this.#spot(event, planning.token));
    if (press.moved) return;
    if (picking) {
      this.actions.picking = null;
      picking.panel.set({ [picking.key]: this.#spot(event, "") });
    } else if (press.token && press.down.altKey) {
      // A host with targets of its own has toggled this one already.
      if (this.host.targets) this.actions.panels.refresh();
      else this.actions.toggleTarget(press.token);
    }
  }

  #end() {
    const press = this.#press;
    this.#press = null;
    press?.lift?.();
    return press;
  }

  /**
   * The place that the pointer means. A standing picture means its token, not the floor behind it.
   * @param {PointerEvent} event @param {string} mover
   */
  #spot(event, mover) {
    const tokens = this.actions.client.view?.tokens ?? {};
    const under = this.host.tokenAt(event) ?? "";
    if (under !== mover && tokens[under]) return tokens[under].at;
    return this.host.snap(this.host.toTable(event.clientX, event.clientY), tokens[mover]?.size ?? 1);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.key === "Escape") this.#press?.ghost?.cancel();
    const owner = event.key === "Enter" ? "button, select, a, " : "";
    const isTheirs =
      event.target instanceof Element &&
      event.target.closest(`${owner}textarea, [contenteditable], input:not([type=checkbox])`);
    if (!isTheirs && !event.isComposing && this.#planning?.key(event.key)) {
      this.#taken.add(event.key);
      event.preventDefault();
      event.stopPropagation();
    }
  }
}
