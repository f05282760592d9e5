/** @import { OpenPanel } from "./panels.js" */
/** @import { Entry } from "./protocol" */
import { html, nothing, render } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { safely } from "./safely.js";
import style from "./style.css";
import { draw, refusal } from "./widgets.js";
import { words } from "./words.js";

/** @typedef {(entry: Entry, panel: OpenPanel, label: string) => Promise<boolean>} Press */
/** @typedef {{ text: string, dismiss: () => void }} Notice */

/** @param {string} css */
export function addStyle(css) {
  document.head.append(Object.assign(document.createElement("style"), { textContent: css }));
}

/** The bands, windows and corner that hold panels over the host's page. */
export class Frames {
  #root = Object.assign(document.createElement("div"), { className: "ez ez-frames" });
  /** @type {WeakSet<OpenPanel>} */
  #shown = new WeakSet();

  /** @param {Press} press */
  constructor(press) {
    this.press = press;
    addStyle(style);
    document.body.append(this.#root);
    // A key that is meant for a button of ours must not move or delete the host's selected token.
    for (const name of ["keydown", "keyup"]) this.#root.addEventListener(name, (event) => event.stopPropagation());
  }

  /** @param {OpenPanel[]} panels @param {Notice[]} notices @param {string} status of the link, for the settings */
  draw(panels, notices, status) {
    // The settings open even with no sidecar, to say so.
    const note = (/** @type {OpenPanel} */ panel) => (panel.name === "settings" ? status : "");
    const framed = panels.filter((panel) => !panel.element && (panel.data?.items.length || note(panel)));
    /** @param {string} place */
    const at = (place) =>
      repeat(
        framed.filter((panel) => (panel.data?.place ?? "window") === place),
        (panel) => panel,
        (panel) => this.#frame(panel, note(panel)),
      );
    render(
      html`${at("window")}${at("corner")}
        <div class="ez-bands" aria-live="polite">${notices.map(noticeBand)}${at("band")}</div>`,
      this.#root,
    );
    for (const panel of panels) {
      if (!panel.element) continue;
      panel.element.classList.add("ez", "ez-settings");
      render(html`${status ? html`<div class="ez-note">${status}</div>` : nothing}${this.#body(panel)}`, panel.element);
    }
    // A window that the user has just opened is where the keyboard goes next.
    const fresh = framed.filter((panel) => panel.data?.place === "window" && !this.#shown.has(panel));
    for (const panel of fresh) this.#shown.add(panel);
    if (fresh.length) [...this.#root.querySelectorAll("section.ez-window")].filter(isElement).at(-1)?.focus();
  }

  /** @param {OpenPanel} panel */
  #body(panel) {
    const stage = {
      panel,
      press: (/** @type {Entry} */ entry, /** @type {string} */ label) => this.press(entry, panel, label),
    };
    // By label, so that a field keeps its typing and its focus when a line appears above it.
    const seen = new Map();
    const items = (panel.data?.items ?? []).map((widget) => {
      const name = ["input", "select", "check"].includes(widget.kind) ? widget.label : widget.kind;
      seen.set(name, (seen.get(name) ?? 0) + 1);
      return { key: `${name} ${seen.get(name)}`, widget };
    });
    return html`<div class="ez-body ${panel.data?.form ? "ez-form" : ""}">
      ${repeat(
        items,
        (item) => item.key,
        (item) => draw(item.widget, stage),
      )}${refusal("", stage)}
    </div>`;
  }

  /** @param {OpenPanel} panel @param {string} note */
  #frame(panel, note) {
    const { place = "window", title = words.product, fixed, wide } = panel.data ?? {};
    const close = safely(() => panel.close());
    const keys = (/** @type {KeyboardEvent} */ event) =>
      event.key === "Escape" && !event.isComposing && !fixed && close();
    const passive = panel.values.drag ? "ez-passive" : "";
    return html`<section class="ez-frame ez-${place} ${wide ? "ez-wide" : ""} ${passive}" data-panel=${panel.name}
      role=${place === "window" ? "dialog" : "region"} aria-label=${title} tabindex="-1" @keydown=${keys}>
      <div class="ez-title" @pointerdown=${place === "band" ? nothing : safely(carry)}>
        <span>${title}</span>${fixed || passive ? nothing : closer(close)}
      </div>
      ${note ? html`<div class="ez-body ez-note">${note}</div>` : nothing}${this.#body(panel)}
    </section>`;
  }
}

/** @param {Element} element @returns {element is HTMLElement} */
const isElement = (element) => element instanceof HTMLElement;

/** @param {() => void} close */
const closer = (close) =>
  html`<button type="button" class="ez-close" aria-label=${words.close} @click=${close}>✕</button>`;

/** @param {Notice} notice */
function noticeBand({ text, dismiss }) {
  return html`<section class="ez-frame ez-band" data-panel="notice" aria-label=${text}>
    <div class="ez-title"><span>${words.product}</span>${closer(dismiss)}</div>
    <div class="ez-body" role="alert">${text}</div>
  </section>`;
}

/** Moves a frame by its title, and never off the screen. @param {PointerEvent} press */
function carry(press) {
  const bar = /** @type {HTMLElement} */ (press.currentTarget);
  const frame = bar.parentElement;
  if (!frame || press.target instanceof HTMLButtonElement) return;
  const box = frame.getBoundingClientRect();
  bar.setPointerCapture(press.pointerId);
  bar.onpointermove = (move) => {
    const left = Math.min(Math.max(box.left + move.clientX - press.clientX, 80 - box.width), innerWidth - 80);
    const top = Math.min(Math.max(box.top + move.clientY - press.clientY, 0), innerHeight - 40);
    Object.assign(frame.style, { left: `${left}px`, top: `${top}px`, right: "auto", translate: "none" });
  };
  bar.onlostpointercapture = () => {
    bar.onpointermove = null;
  };
}
