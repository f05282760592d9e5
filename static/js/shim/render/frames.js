// Draws the open panels and the alerts over the host's page. A panel's frame is a window, a band along the bottom of
// the screen, or the "corner" box, which is the fight panel.
/** @import { Host } from "../host" */
/** @import { Outcome } from "../input/entries.js" */
/** @import { Entry, Point, View } from "../protocol" */
/** @import { Box } from "./boxes.js" */
/** @import { OpenPanel } from "./panels.js" */
/** @import { WidgetContext } from "./widgets.js" */
import { html, nothing, render } from "lit-html";
import { classMap } from "lit-html/directives/class-map.js";
import { repeat } from "lit-html/directives/repeat.js";
import { safely } from "../errors.js";
import { strings } from "../strings.js";
import { addStyle } from "./add-style.js";
import { Dock } from "./dock.js";
import { FramePlacement } from "./frame-placement.js";
import { icon } from "./icons.js";
import { CONFIRMATION, WHOLE_PANEL } from "./panels.js";
import { PointerAnchor } from "./pointer-anchor.js";
import style from "./styles/index.css";
import { refusalTemplate, widgetsTemplate } from "./widgets.js";

const DRAG_THRESHOLD_PX = 4;

/** @typedef {(entry: Entry, panel: OpenPanel, widgetId: string) => Promise<Outcome>} Activate */
/** @typedef {{ text: string, dismiss?: () => void, progress?: number }} Alert */

/**
 * @typedef {object} FramesContent
 * @property {OpenPanel[]} panels
 * @property {Alert[]} alerts
 * @property {string} [status] shown above the settings
 * @property {View | null} [view]
 * @property {Box[]} [inPlay] the parts of the table that no frame should cover
 */

export class Frames {
  /** Where the frames are. @type {Box[]} */
  boxes = [];
  #root = document.createElement("div");
  #cornerRoot = document.createElement("div");
  #activate;
  #redraw;
  #dock;
  #placement;
  #anchor = new PointerAnchor();
  /** @type {View | null} */
  #view = null;
  /** The panels that have been given the focus once. @type {WeakSet<OpenPanel>} */
  #focusedBefore = new WeakSet();
  /** @type {WeakSet<OpenPanel>} */
  #shownBefore = new WeakSet();

  /** @param {Activate} activate @param {() => void} redraw @param {Host["layout"]} [layout] */
  constructor(activate, redraw, layout) {
    this.#activate = activate;
    this.#redraw = redraw;
    this.#dock = new Dock(layout);
    this.#placement = new FramePlacement(layout, this.#dock, redraw);
    addStyle(style);
    (layout?.dockElement ?? document.body).append(this.#cornerRoot);
    document.body.append(this.#root);
    for (const root of [this.#root, this.#cornerRoot]) {
      root.className = "ez ez-frames";
      // A key that is meant for a panel must not move or delete the host's selected token.
      for (const name of ["keydown", "keyup"]) root.addEventListener(name, (event) => event.stopPropagation());
    }
  }

  /** @param {FramesContent} content */
  draw({ panels, alerts, status = "", view = null, inPlay = [] }) {
    this.#view = view;
    this.#anchor.keepDuring(() => {
      this.#draw(panels, alerts, status);
      const frames = {
        corner: this.#cornerRoot.querySelector("section"),
        windows: /** @type {HTMLElement[]} */ ([...this.#root.querySelectorAll(".ez-window:not([role=alertdialog])")]),
        bands: /** @type {HTMLElement} */ (this.#root.querySelector(".ez-bands")),
      };
      this.boxes = this.#placement.place(frames, inPlay);
    });
  }

  /** @param {OpenPanel[]} panels @param {Alert[]} alerts @param {string} status */
  #draw(panels, alerts, status) {
    // With no sidecar the settings have no content, but they still open to show the status.
    const statusOf = (/** @type {OpenPanel} */ panel) => (panel.name === "settings" ? status : "");
    const framed = panels.filter((panel) => !panel.element && (panel.content?.items.length || statusOf(panel)));
    /** @param {string} place */
    const framesAt = (place) =>
      repeat(
        framed.filter((panel) => (panel.content?.place ?? "window") === place),
        (panel) => panel,
        (panel) => this.#frameTemplate(panel, statusOf(panel)),
      );
    const alertBands = alerts.map((alert) => alertTemplate(alert, this.#view?.menus[0] ?? strings.product));
    render(
      html`${framesAt("window")}<div class="ez-bands" aria-live="polite">${framesAt("band")}${alertBands}</div>`,
      this.#root,
    );
    const opened = framed.some((panel) => !panel.promptKey && !this.#shownBefore.has(panel));
    for (const panel of framed) this.#shownBefore.add(panel);
    // On a phone there is room for only one panel beside the table.
    if (opened && this.#dock.isOnPhone && !this.#dock.isFolded) this.#dock.toggleFold();
    render(framesAt("corner"), this.#cornerRoot);
    for (const panel of panels) {
      if (!panel.element) continue;
      panel.element.classList.add("ez", "ez-settings");
      const statusLine = status ? html`<div class="ez-note">${status}</div>` : nothing;
      render(html`${statusLine}${this.#bodyTemplate(panel)}`, panel.element);
    }
    this.#focusNewWindow(framed);
    this.#focusNewPrompt(framed);
  }

  /** @param {OpenPanel[]} framed */
  #focusNewWindow(framed) {
    const opened = framed.filter((panel) => panel.content?.place === "window" && !this.#focusedBefore.has(panel));
    if (!opened.length) return;
    for (const panel of opened) this.#focusedBefore.add(panel);
    const newest = [...this.#root.querySelectorAll("section.ez-window")].at(-1);
    if (newest instanceof HTMLElement) newest.focus();
  }

  /**
   * A band that only asks for a text takes the focus. Otherwise the typing would go to the host's shortcuts.
   * @param {OpenPanel[]} framed
   */
  #focusNewPrompt(framed) {
    for (const panel of framed) {
      const { place, items = [] } = panel.content ?? {};
      const isPrompt = place === "band" && items.length === 1 && items[0].kind === "input";
      if (!isPrompt || this.#focusedBefore.has(panel)) continue;
      this.#focusedBefore.add(panel);
      const input = this.#root.querySelector(`[data-panel="${panel.name}"] input`);
      if (!(input instanceof HTMLInputElement)) continue;
      input.focus();
      // Later, when the field has been given its text.
      queueMicrotask(() => input.select());
    }
  }

  /** @param {OpenPanel} panel @param {boolean} [isFolded] if so, only a first line that is a status is shown */
  #bodyTemplate(panel, isFolded) {
    /** @type {WidgetContext} */
    const context = { panel, view: this.#view, activate: (entry, id) => this.#activate(entry, panel, id) };
    const widgets = (panel.content?.items ?? []).filter(
      ({ kind }, index) => !isFolded || (!index && kind === "strong"),
    );
    if (isFolded && !widgets.length) return nothing;
    return html`<div class="ez-body ${panel.content?.form ? "ez-form" : ""}">
      ${widgetsTemplate(widgets, context)}${refusalTemplate(WHOLE_PANEL, context)}
    </div>`;
  }

  /** @param {OpenPanel} panel @param {string} status */
  #frameTemplate(panel, status) {
    const { place = "window", title = strings.product, fixed, wide } = panel.content ?? {};
    const close = safely(() => panel.close());
    /** @param {KeyboardEvent} event */
    function closeOnEscape(event) {
      if (event.key === "Escape" && !event.isComposing && !fixed) close();
    }
    // During a drag, the pointer must reach the table through the planner.
    const isClickThrough = Boolean(panel.values.drag);
    const isCorner = place === "corner";
    const classes = {
      "ez-wide": Boolean(wide),
      "ez-click-through": isClickThrough,
      "ez-in-host": isCorner && this.#dock.isInHost,
      "ez-docked-left": isCorner && this.#dock.side === "left" && !this.#dock.isFolded,
    };
    const closeButton = fixed || isClickThrough ? nothing : titleButton("close", strings.close, close);
    const drag = safely((/** @type {PointerEvent} */ press) => this.#dragFrame(press, isCorner));
    return html`<section class=${classMap({ "ez-frame": true, [`ez-${place}`]: true, ...classes })} data-panel=${panel.name}
      role=${roleOf(panel.name, place)} aria-label=${title} tabindex="-1" @keydown=${closeOnEscape}>
      <div class="ez-title" @pointerdown=${place === "band" ? nothing : drag}>
        <span>${title}</span>${isCorner ? this.#dockButtons() : closeButton}
      </div>
      ${status ? html`<div class="ez-body ez-note">${status}</div>` : nothing}
      ${this.#bodyTemplate(panel, isCorner && this.#dock.isFolded)}
    </section>`;
  }

  #dockButtons() {
    const dock = this.#dock;
    /** @param {() => void} change */
    const andRedraw = (change) =>
      safely(() => {
        change();
        this.#redraw();
      });
    const fold = dock.isFolded ? "unfold" : "fold";
    return [
      titleButton(
        dock.nextSide,
        strings.dock[dock.nextSide],
        andRedraw(() => dock.dockAtNextSide()),
      ),
      titleButton(
        fold,
        strings[fold],
        andRedraw(() => dock.toggleFold()),
      ),
    ];
  }

  /** Lets the user drag a frame by its title bar. @param {PointerEvent} press @param {boolean} isCorner */
  #dragFrame(press, isCorner) {
    const titleBar = /** @type {HTMLElement} */ (press.currentTarget);
    const frame = titleBar.parentElement;
    if (!frame || press.button !== 0 || (press.target instanceof Element && press.target.closest("button"))) return;
    const box = frame.getBoundingClientRect();
    let isDrag = false;
    /** @param {PointerEvent} event */
    const follow = ({ type, clientX, clientY }) => {
      const [dx, dy] = [clientX - press.clientX, clientY - press.clientY];
      isDrag ||= Math.hypot(dx, dy) > DRAG_THRESHOLD_PX;
      if (!isDrag) return;
      /** @type {Point} */
      const corner = [box.left + dx, box.top + dy];
      frame.style.removeProperty("transform");
      if (isCorner) this.#dock.dragTo(corner, frame.offsetWidth, type === "pointerup");
      else this.#placement.pin(frame, corner);
      this.#redraw();
    };
    titleBar.setPointerCapture(press.pointerId);
    titleBar.onpointermove = titleBar.onpointerup = follow;
    titleBar.onlostpointercapture = () => {
      titleBar.onpointermove = titleBar.onpointerup = null;
    };
  }
}

/** @param {string} name @param {string} place */
function roleOf(name, place) {
  if (name === CONFIRMATION) return "alertdialog";
  return place === "window" ? "dialog" : "region";
}

/** @param {string} name of its icon @param {string} label @param {() => void} onClick */
function titleButton(name, label, onClick) {
  return html`<button type="button" class="ez-${name}" title=${label} aria-label=${label} @click=${onClick}>${icon(name)}</button>`;
}

/** @param {Alert} alert @param {string} title */
function alertTemplate({ text, dismiss, progress }, title) {
  const bar = progress === undefined ? nothing : html`<progress aria-label=${text} value=${progress}></progress>`;
  return html`<section class="ez-frame ez-band" data-panel="alert" aria-label=${text}>
    <div class="ez-title"><span>${title}</span>${dismiss ? titleButton("close", strings.close, dismiss) : nothing}</div>
    <div class="ez-body" role="alert">${text}${bar}</div>
  </section>`;
}
