// A drag under strict movement, or of a rider. The host's picture stays where it is, and a preview (the "ghost") shows where the
// token would end up. The rules move the picture after the drop.
/** @import { Point } from "../protocol" */
/** @import { OpenPanel } from "../render/panels.js" */
/** @import { InputParts } from "./table-input.js" */
import { hasRevision2 } from "../connection/revision.js";
import { isSamePlace } from "../geometry.js";
import { pointShownAt } from "../surfaces.js";
import { keepOnTable } from "./keep-on-table.js";

export class GhostDrag {
  #parts;
  #token;
  #from;
  /** From the pointer to the token's centre, in pixels. */
  #pointerOffset;
  /** The other tokens of a group drag. */
  #companions;
  /** @type {OpenPanel | null} */
  #planner = null;
  #isCancelled = false;

  /** @param {InputParts} parts @param {string} token @param {Point} from @param {PointerEvent} press */
  constructor(parts, token, from, press) {
    this.#parts = parts;
    this.#token = token;
    this.#from = from;
    const [x, y] = parts.host.toScreen(from, parts.host.terrain?.heightOf(token));
    this.#pointerOffset = { x: x - press.clientX, y: y - press.clientY };
    const selection = parts.host.selection?.() ?? [];
    this.#companions = selection.includes(token) ? selection.filter((id) => id !== token) : [];
  }

  /**
   * Updates the preview.
   * @param {PointerEvent} event
   */
  move(event) {
    if (this.#isCancelled) return;
    const { client, panels, commands } = this.#parts;
    if (!this.#planner) commands.clearLastResult();
    if (commands.explainIfBlocked(this.#token)) {
      this.#isCancelled = true;
      return;
    }
    const route = hasRevision2(client.view) ? { route: true } : {};
    const values = {
      token: this.#token,
      drag: true,
      pointer: this.#destination(event),
      free: event.shiftKey,
      ...route,
    };
    this.#planner ??= panels.show({ panel: "planner", values });
    if (JSON.stringify(values) !== JSON.stringify(this.#planner.values)) this.#planner.set(values);
  }

  cancel() {
    this.#isCancelled = true;
    this.#planner?.close();
  }

  /**
   * Sends a drop for each dragged token, one after another.
   * @param {PointerEvent} event
   */
  async drop(event) {
    const destination = this.#destination(event);
    const isMove = this.#planner && !this.#isCancelled && !isSamePlace(destination, this.#from);
    this.cancel();
    if (!isMove) return;
    const { host, client, commands } = this.#parts;
    const group = [this.#token, ...this.#companions];
    const tokens = client.view?.tokens ?? {};
    const under = host.tokenAt(event);
    const over = under !== null && tokens[under] && !group.includes(under) ? under : null;
    // A token that another of the group carries moves along with that one.
    const movers = group.filter((id) => tokens[id] && !group.includes(tokens[id].held_by ?? tokens[id].rides ?? ""));
    const drops = movers.map((id) => {
      const [x, y] = tokens[id].at;
      /** @type {Point} */
      const shifted = [x + destination[0] - this.#from[0], y + destination[1] - this.#from[1]];
      const to = id === this.#token ? destination : this.#allowedSpot(id, shifted, event);
      return commands.dropGhost(id, to, { withShift: event.shiftKey, isInGroup: group.length > 1, over });
    });
    await Promise.all(drops);
  }

  /** @param {PointerEvent} event */
  #destination(event) {
    const { host, client } = this.#parts;
    const at = pointShownAt(host, event.clientX + this.#pointerOffset.x, event.clientY + this.#pointerOffset.y);
    const size = client.view?.tokens[this.#token]?.size ?? 1;
    return this.#allowedSpot(this.#token, host.snap(at, size), event);
  }

  /** @param {string} token @param {Point} to @param {PointerEvent} event */
  #allowedSpot(token, to, event) {
    const { host, client } = this.#parts;
    const isFree = event.shiftKey && client.view?.role === "gm";
    return isFree ? to : keepOnTable(host.bounds(), client.view?.tokens[token]?.size ?? 1, to);
  }
}
