// Listens to the pointer and the keyboard on the host's table. Events that no rule needs reach the host unchanged.
/** @import { Client } from "../connection/client.js" */
/** @import { Host } from "../host" */
/** @import { Panels } from "../render/panels.js" */
/** @import { Commands } from "./commands.js" */
/** @import { Entries } from "./entries.js" */
/** @import { Targets } from "./targets.js" */
import { hasRevision1 } from "../connection/revision.js";
import { safely } from "../errors.js";
import { pointShownAt } from "../surfaces.js";
import { AimInput } from "./aim-input.js";
import { GhostDrag } from "./ghost-drag.js";
import { PlannerInput } from "./planner-input.js";

// How far the pointer must move before a press becomes a drag.
const MOUSE_DRAG_THRESHOLD_PX = 4;
const TOUCH_DRAG_THRESHOLD_PX = 12;
const TEXT_FIELDS = "textarea, [contenteditable], input:not([type=checkbox])";

/**
 * @typedef {object} InputParts
 * @property {Host} host
 * @property {Client} client
 * @property {Panels} panels
 * @property {Commands} commands
 * @property {Entries} entries
 * @property {Targets} targets
 */

/**
 * A press on the table, from pointer down to pointer up.
 * @typedef {object} Press
 * @property {PointerEvent} down
 * @property {string | null} token
 * @property {boolean} isDrag
 * @property {GhostDrag} [ghost]
 * @property {() => void} [unblockDrag]
 */

export class TableInput {
  #parts;
  /** @type {Press | null} */
  #press = null;
  /**
   * Keys whose keydown a panel used. Their keyup is stopped too: on that of Backspace, PlanarAlly deletes a token.
   * @type {Set<string>}
   */
  #usedKeys = new Set();

  /** @param {InputParts} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  /** Adds the listeners, in the capture phase so that they run before the host's. */
  listen() {
    /** @type {{ [K in keyof WindowEventMap]?: (event: WindowEventMap[K]) => unknown }} */
    const listeners = {
      pointerdown: (event) => this.#onPointerDown(event),
      pointermove: (event) => this.#onPointerMove(event),
      pointerup: (event) => this.#onPointerUp(event),
      pointercancel: () => this.#cancelPress(),
      contextmenu: () => this.#cancelPress(),
      keydown: (event) => this.#onKeyDown(event),
      keyup: (event) => this.#onKeyUp(event),
    };
    for (const [name, listener] of Object.entries(listeners)) {
      addEventListener(name, safely(/** @type {EventListener} */ (listener)), true);
    }
  }

  /** The input of the panel that follows the pointer: one that aims, or a planner that no drag has opened. */
  get #tool() {
    const { client, panels } = this.#parts;
    if (!client.activeView) return null;
    const aiming = [...panels.open].find((panel) => panel.content?.aims);
    if (aiming) return new AimInput(this.#parts, aiming);
    const planner = panels.find("planner");
    return planner && !planner.values.drag ? new PlannerInput(this.#parts, planner) : null;
  }

  /** @param {PointerEvent} down */
  #onPointerDown(down) {
    const { host, client, entries } = this.#parts;
    // A second finger starts one of the host's gestures.
    this.#cancelPress();
    const view = client.activeView;
    if (!view || down.button !== 0 || !down.isPrimary || !host.isOnTable(down)) return;
    const token = host.tokenAt(down);
    const known = token === null ? undefined : view.tokens[token];
    /** @type {Press} */
    const press = { down, token: known ? token : null, isDrag: false };
    this.#press = press;
    if (!token || !known) return;

    const isTargeting = down.altKey && !host.dragsWithAlt;
    if (this.#tool || entries.isPickingPoint || isTargeting) {
      press.unblockDrag = host.blockDrag(token, down);
      return;
    }
    const isBlocked = Boolean(known.stuck);
    const isRider = Boolean(known.rides) && hasRevision1(view);
    // Hosts select with Ctrl and Shift. But with Shift a GM ignores the rules, and a rider gets off.
    const isSelecting = down.ctrlKey || (down.shiftKey && view.role !== "gm" && !isRider);
    if ((view.strict || isBlocked || isRider) && !isSelecting) {
      press.ghost = new GhostDrag(this.#parts, token, known.at, down);
      press.unblockDrag = host.blockDrag(token, down);
    }
  }

  /** @param {PointerEvent} event */
  #onPointerMove(event) {
    const press = this.#press;
    if (press && event.pointerId === press.down.pointerId) {
      const threshold = event.pointerType === "mouse" ? MOUSE_DRAG_THRESHOLD_PX : TOUCH_DRAG_THRESHOLD_PX;
      const moved = Math.hypot(event.clientX - press.down.clientX, event.clientY - press.down.clientY);
      if (moved > threshold) press.isDrag = true;
      if (press.isDrag) press.ghost?.move(event);
    }
    const tool = this.#tool;
    if (!tool) return;
    if (this.#parts.host.isOnTable(event)) tool.hover(this.#pointAt(event, tool.token), this.#tokenAt(event));
    else tool.hover(null, null);
  }

  /** @param {PointerEvent} event */
  #onPointerUp(event) {
    const { host, panels, entries, targets } = this.#parts;
    const press = this.#endPress();
    if (!press) return;
    if (press.ghost && press.isDrag) return press.ghost.drop(event);
    const tool = this.#tool;
    if (tool && (!press.isDrag || press.token === tool.token)) {
      return tool.click(this.#pointAt(event, tool.token), this.#tokenAt(event));
    }
    if (press.isDrag) return;
    if (entries.isPickingPoint) {
      entries.pickPoint(this.#pointAt(event, ""));
    } else if (press.token && this.#isFirstTarget(press.token) && !press.down.altKey) {
      targets.toggle(press.token);
    } else if (press.token && press.down.altKey) {
      // A host with targets of its own has already toggled this one.
      if (host.targets) panels.refresh();
      else targets.toggle(press.token);
      this.#showLineOfFire();
    }
  }

  /** A line of fire with no target yet takes a plain click, since a touch screen has no Alt. @param {string} token */
  #isFirstTarget(token) {
    const panel = this.#parts.panels.find("line_of_fire");
    return panel && panel.values.token !== token && !this.#parts.targets.list().length;
  }

  /** The engine works out who is aiming, and closes the panel again if it cannot. */
  #showLineOfFire() {
    const { client, panels } = this.#parts;
    if (hasRevision1(client.view) && !panels.find("line_of_fire")) panels.show({ panel: "line_of_fire", values: {} });
  }

  /** The token under the pointer, if it is in this user's view. @param {PointerEvent} event */
  #tokenAt(event) {
    const token = this.#parts.host.tokenAt(event);
    return token !== null && this.#parts.client.view?.tokens[token] ? token : null;
  }

  #endPress() {
    const press = this.#press;
    this.#press = null;
    press?.unblockDrag?.();
    return press;
  }

  #cancelPress() {
    this.#endPress()?.ghost?.cancel();
  }

  /**
   * The point that the user means. Over an upright picture, that is its token's position and not the floor behind it.
   * @param {PointerEvent} event @param {string} mover the token whose move is being planned, or ""
   */
  #pointAt(event, mover) {
    const { host, client } = this.#parts;
    const tokens = client.view?.tokens ?? {};
    const under = host.tokenAt(event) ?? "";
    if (under !== mover && tokens[under]) return tokens[under].at;
    const at = pointShownAt(host, event.clientX, event.clientY);
    return host.snap(at, tokens[mover]?.size ?? 1);
  }

  /** @param {KeyboardEvent} event */
  #onKeyDown(event) {
    if (event.key === "Escape") this.#press?.ghost?.cancel();
    if (event.isComposing || isForFocusedControl(event)) return;
    if (this.#tool?.handleKey(event.key)) {
      this.#usedKeys.add(event.key);
      event.preventDefault();
      event.stopPropagation();
    }
  }

  /** @param {KeyboardEvent} event */
  #onKeyUp(event) {
    const wasUsed = this.#usedKeys.delete(event.key);
    if (wasUsed) event.stopPropagation();
  }
}

/** @param {KeyboardEvent} event */
function isForFocusedControl({ key, target }) {
  const controls = key === "Enter" ? `button, select, a, ${TEXT_FIELDS}` : TEXT_FIELDS;
  return target instanceof Element && target.closest(controls) !== null;
}
