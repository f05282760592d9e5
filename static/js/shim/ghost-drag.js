/** @import { Actions } from "./actions.js" */
/** @import { OpenPanel } from "./panels.js" */
/** @import { Point } from "./protocol" */
import { isSamePlace } from "./view.js";

/** A drag in a strict room. The host's picture stays; a ghost shows where the token would end. */
export class GhostDrag {
  /** @type {OpenPanel | null} */
  #panel = null;
  #cancelled = false;

  /** @param {Actions} actions @param {string} token @param {Point} from @param {PointerEvent} press */
  constructor(actions, token, from, press) {
    const [x, y] = actions.host.toScreen(from);
    this.actions = actions;
    this.token = token;
    this.from = from;
    this.grip = [x - press.clientX, y - press.clientY];
    const selection = actions.host.selection?.() ?? [];
    this.companions = selection.includes(token) ? selection.filter((id) => id !== token) : [];
  }

  /** @param {PointerEvent} event */
  #under(event) {
    const { host, client } = this.actions;
    const at = host.toTable(event.clientX + this.grip[0], event.clientY + this.grip[1]);
    return this.#reached(this.token, this.from, host.snap(at, client.view?.tokens[this.token]?.size ?? 1), event);
  }

  /** @param {string} token @param {Point} from @param {Point} to @param {PointerEvent} event */
  #reached(token, from, to, event) {
    const { host, client } = this.actions;
    return event.shiftKey && client.view?.role === "gm" ? to : (host.reach?.(token, from, to) ?? to);
  }

  /** @param {PointerEvent} event */
  move(event) {
    if (this.#cancelled) return;
    const { panels, client } = this.actions;
    const { token } = this;
    if (!this.#panel) panels.closeBands();
    if (client.view?.tokens[token]?.stuck) {
      this.#cancelled = true;
      panels.show({ panel: "stuck", values: { token } });
      return;
    }
    const values = { token, drag: true, pointer: this.#under(event), free: event.shiftKey };
    this.#panel ??= panels.show({ panel: "planner", values });
    if (JSON.stringify(values) !== JSON.stringify(this.#panel.values)) this.#panel.set(values);
  }

  cancel() {
    this.#cancelled = true;
    this.#panel?.close();
  }

  /** @param {PointerEvent} event */
  async drop(event) {
    const at = this.#under(event);
    const goes = this.#panel && !this.#cancelled && !isSamePlace(at, this.from);
    this.cancel();
    if (!goes) return;
    const { client, panels, tell } = this.actions;
    const group = [this.token, ...this.companions];
    const tokens = client.view?.tokens ?? {};
    // Whoever is carried by another of the group goes along with that one.
    const walkers = group.filter((id) => tokens[id] && !group.includes(tokens[id].held_by ?? tokens[id].rides ?? ""));
    for (const token of walkers) {
      const [x, y] = tokens[token].at;
      const to =
        token === this.token
          ? at
          : this.#reached(token, [x, y], [x + at[0] - this.from[0], y + at[1] - this.from[1]], event);
      const reply = await client.send("onTokenDrop", { token, at: to, ghost: true, free: event.shiftKey });
      if (!reply.error) await this.actions.afterMove(token, reply);
      else if (client.view?.tokens[token]?.stuck) panels.show({ panel: "stuck", values: { token } });
      else tell(reply.error.message);
    }
  }
}
