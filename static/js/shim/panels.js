/** @import { Client } from "./client.js" */
/** @import { Opening, Panel } from "./protocol" */
import { coalesced } from "./safely.js";

/** One panel: the values that the user has set, and the sidecar's latest drawing of it. */
export class OpenPanel {
  /** @type {Panel | null} */
  data = null;
  /** Refusals, by the label of the field or button that met them. @type {Map<string, string>} */
  refusals = new Map();
  /** When `data` arrived, for its countdown. */
  since = 0;
  /** Where the host's settings hold it, if not in a frame of ours. @type {HTMLElement | null} */
  element = null;
  /** Set while the sidecar lists it as a prompt. */
  prompt = "";

  /** Never queues: while one request is out, only the newest values wait. */
  refresh = coalesced(() => this.panels.fetch(this));

  /** @param {Panels} panels @param {Opening} opening */
  constructor(panels, { panel, values }) {
    this.panels = panels;
    this.name = panel;
    this.values = values;
  }

  /** @param {Record<string, unknown>} values */
  set(values) {
    this.values = { ...this.values, ...values };
    return this.refresh();
  }

  close() {
    this.panels.open.delete(this);
    this.panels.changed();
  }
}

/** The panels that are open on this page. They follow the view. */
export class Panels {
  /** @type {Set<OpenPanel>} */
  open = new Set();
  /** Prompts that have been opened. One that the user closed stays closed. @type {Set<string>} */
  #prompted = new Set();

  /**
   * @param {Client} client
   * @param {() => object} context what only this page knows
   * @param {() => void} changed
   */
  constructor(client, context, changed) {
    this.client = client;
    this.context = context;
    this.changed = changed;
    client.on("update", () => this.refresh());
    client.on("seat", () => this.refresh());
  }

  /** @param {string} name */
  find(name) {
    return [...this.open].find((each) => each.name === name && !each.element);
  }

  /** One of a kind, so a second takes the place of the first. @param {Opening} opening */
  show(opening) {
    this.find(opening.panel)?.close();
    return this.#add(opening);
  }

  /** @param {Opening} opening @param {HTMLElement} element */
  embed(opening, element) {
    this.#add(opening).element = element;
  }

  /** Bands that the user opened make way for the next thing that the user does. */
  closeBands() {
    for (const each of this.open)
      if (!each.prompt && (each.data?.place ?? "band") === "band" && !each.element) each.close();
  }

  refresh() {
    const prompts = new Map((this.client.live?.prompts ?? []).map((each) => [JSON.stringify(each), each]));
    for (const each of this.open) {
      if (each.element ? !each.element.isConnected : each.prompt && !prompts.has(each.prompt)) each.close();
      else each.refresh();
    }
    for (const [key, opening] of prompts) if (!this.#prompted.has(key)) this.#add(opening).prompt = key;
    this.#prompted = new Set(prompts.keys());
  }

  /** @param {Opening} opening */
  #add(opening) {
    const panel = new OpenPanel(this, opening);
    this.open.add(panel);
    panel.refresh();
    return panel;
  }

  /** @param {OpenPanel} panel */
  async fetch(panel) {
    if (!this.open.has(panel)) return;
    const question = { do: "panel", panel: panel.name, values: panel.values, ...this.context() };
    const reply = await (panel.name === "settings"
      ? this.client.ask("onRoomSettings", {})
      : this.client.seat && this.client.ask("onAction", question));
    if (reply?.error) panel.refusals.set("", reply.error.message);
    else {
      panel.refusals.delete("");
      panel.data = reply?.result ? /** @type {Panel} */ (/** @type {unknown} */ (reply.result)) : null;
      panel.since = performance.now();
    }
    if (panel.data?.over && !panel.prompt) panel.close();
    else this.changed();
  }
}
