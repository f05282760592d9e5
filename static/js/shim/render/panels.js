// The state of the panels that are open on this page. The sidecar builds a panel's content from the values that the
// user has set, so the content is fetched again whenever those values or the view change. frames.js draws it.
/** @import { Client } from "../connection/client.js" */
/** @import { PanelContext } from "../connection/requests" */
/** @import { Panel, PanelRequest, Widget } from "../protocol" */
import { debounce, singleFlight } from "../scheduling.js";
import { strings } from "../strings.js";

const POLL_INTERVAL_MS = 2000;
/** The key in `refusals` for one that concerns the whole panel. */
export const WHOLE_PANEL = "";
/** The one panel whose content is made in the page, since it may be needed before there is a room. */
export const CONFIRMATION = "confirm";

export class OpenPanel {
  /** The sidecar's latest content. @type {Panel | null} */
  content = null;
  /** The values that the sidecar has last answered. @type {Record<string, unknown> | null} */
  answeredValues = null;
  /** When `content` arrived, for its countdown. */
  receivedAt = 0;
  /** Refusal messages, by the id of the field or button that was refused. @type {Map<string, string>} */
  refusals = new Map();
  /**
   * Typed text that is not in force, by its field's id. Once it has been submitted, `replaces` is the value it met.
   * @type {Map<string, { text: string, replaces?: string }>}
   */
  drafts = new Map();
  /** Called when the panel closes. */
  onClose = () => {};
  /** The host's element that the panel is embedded in, or null if it has a frame. @type {HTMLElement | null} */
  element = null;
  /** For a panel that the sidecar opened, its prompt as JSON. Otherwise "". */
  promptKey = "";
  #panels;

  /** Fetches the content again. Requests never pile up: after the current one, only the newest values are sent. */
  refresh = singleFlight(() => this.#panels.fetchContent(this));
  refreshLater = debounce(POLL_INTERVAL_MS, this.refresh);

  /** @param {Panels} panels @param {{ panel: string, values: Record<string, unknown> }} request */
  constructor(panels, { panel, values }) {
    this.#panels = panels;
    this.name = panel;
    this.values = values;
  }

  get isOpen() {
    return this.#panels.open.has(this);
  }

  /** All its widgets, nested ones included. */
  get widgets() {
    return flatten(this.content?.items);
  }

  /**
   * Changes some of the values, and fetches the content for them.
   * @param {Record<string, unknown>} values
   */
  set(values) {
    this.values = { ...this.values, ...values };
    // The ghost follows the pointer without waiting for the answer.
    if (values.pointer) this.redraw();
    return this.refresh();
  }

  /**
   * Makes a field show the value in force again, without an error.
   * @param {string} id
   */
  discardDraft(id) {
    this.drafts.delete(id);
    this.refusals.delete(id);
    this.redraw();
  }

  /** Forgets the refusals of earlier presses. That of a field stays for as long as its text does. */
  clearRefusals() {
    for (const id of this.refusals.keys()) {
      if (!this.drafts.has(id)) this.refusals.delete(id);
    }
  }

  redraw() {
    this.#panels.redraw();
  }

  close() {
    this.#panels.open.delete(this);
    this.onClose();
    this.redraw();
  }
}

export class Panels {
  /** @type {Set<OpenPanel>} */
  open = new Set();
  #client;
  #getContext;
  /** The view's prompts that have been opened, so that one that the user closed stays closed. @type {Set<string>} */
  #openedPrompts = new Set();
  #lastAnswer = Promise.resolve(false);

  /** @param {Client} client @param {() => PanelContext} getContext @param {() => void} redraw */
  constructor(client, getContext, redraw) {
    this.#client = client;
    this.#getContext = getContext;
    this.redraw = redraw;
    client.onUpdate(() => this.refresh());
    client.onSeatChange(() => this.refresh());
  }

  /**
   * Returns the framed panel of this name, if it is open.
   * @param {string} name
   */
  find(name) {
    return [...this.open].find((panel) => panel.name === name && !panel.element);
  }

  /**
   * Opens a panel in a frame, in place of any other of its name.
   * @param {PanelRequest} request
   */
  show(request) {
    this.find(request.panel)?.close();
    return this.#add(request);
  }

  /**
   * Opens a panel inside an element of the host's.
   * @param {PanelRequest} request @param {HTMLElement} element
   */
  embed(request, element) {
    this.#add(request).element = element;
  }

  /**
   * Asks the user whether to go ahead, once any earlier question has been answered.
   * @param {string} warning
   */
  confirm(warning) {
    this.#lastAnswer = this.#lastAnswer.then(() => this.#ask(warning));
    return this.#lastAnswer;
  }

  /** @param {string} warning @returns {Promise<boolean>} */
  #ask(warning) {
    const focused = document.activeElement;
    const panel = new OpenPanel(this, { panel: CONFIRMATION, values: {} });
    /** @type {Widget[]} */
    const buttons = [
      { kind: "button", label: strings.goAhead, set: { isConfirmed: true }, close: true },
      { kind: "button", label: strings.cancel, close: true, primary: true },
    ];
    /** @type {Widget[]} */
    const items = [
      { kind: "warning", label: warning },
      { kind: "row", label: "", items: buttons, is_even: true },
    ];
    panel.content = { place: "window", title: strings.confirm, items, shapes: [] };
    this.open.add(panel);
    this.redraw();
    return new Promise((resolve) => {
      panel.onClose = () => {
        if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
        resolve(Boolean(panel.values.isConfirmed));
      };
    });
  }

  /** Makes every field show the value in force again. */
  discardDrafts() {
    for (const panel of this.open) {
      for (const id of panel.drafts.keys()) panel.discardDraft(id);
    }
  }

  /** Closes the bands that the user opened. Call it when the user starts to do something else. */
  closeBands() {
    for (const panel of this.open) {
      const isBand = (panel.content?.place ?? "band") === "band";
      if (isBand && !panel.promptKey && !panel.element) panel.close();
    }
  }

  /** Closes all but the embedded panels. */
  closeFramed() {
    for (const panel of this.open) {
      if (!panel.element) panel.close();
    }
  }

  /** Refreshes the open panels, closes those that are obsolete, and opens the view's new prompts. */
  refresh() {
    const prompts = new Map((this.#client.activeView?.prompts ?? []).map((prompt) => [JSON.stringify(prompt), prompt]));
    for (const panel of this.open) {
      const isDetached = panel.element && !panel.element.isConnected;
      const isWithdrawn = panel.promptKey && !prompts.has(panel.promptKey);
      if (isDetached || isWithdrawn) panel.close();
      else panel.refresh();
    }
    for (const [key, request] of prompts) {
      if (!this.#openedPrompts.has(key)) this.#add(request).promptKey = key;
    }
    this.#openedPrompts = new Set(prompts.keys());
  }

  /**
   * For `OpenPanel.refresh`.
   * @param {OpenPanel} panel
   */
  async fetchContent(panel) {
    if (!panel.isOpen || panel.name === CONFIRMATION) return;
    const name = /** @type {PanelRequest["panel"]} */ (panel.name);
    const { values } = panel;
    const reply = await this.#client.fetchPanel(name, values, this.#getContext(), panel.content);
    panel.answeredValues = values;
    if (reply?.error) {
      panel.refusals.set(WHOLE_PANEL, reply.error.message);
    } else {
      panel.refusals.delete(WHOLE_PANEL);
      panel.content = reply?.result ?? null;
      panel.receivedAt = performance.now();
    }
    if (panel.content?.is_polled) panel.refreshLater();
    const isFinished = panel.content?.over;
    if (isFinished && !panel.promptKey) panel.close();
    else this.redraw();
  }

  /** @param {PanelRequest} request */
  #add(request) {
    const panel = new OpenPanel(this, request);
    this.open.add(panel);
    panel.refresh();
    return panel;
  }
}

/** @param {Widget[] | undefined} widgets @returns {Widget[]} */
function flatten(widgets) {
  return (widgets ?? []).flatMap((widget) => [widget, ...flatten(widget.items)]);
}
