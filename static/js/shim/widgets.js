/** @import { TemplateResult } from "lit-html" */
/** @import { OpenPanel } from "./panels.js" */
/** @import { Entry, Widget } from "./protocol" */
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { ref } from "lit-html/directives/ref.js";
import { safely } from "./safely.js";
import { toBase64 } from "./sealing.js";

const TYPING_PAUSE_MS = 1000;
const LARGEST_FILE = 1_000_000;

/**
 * @typedef {object} Stage
 * @property {OpenPanel} panel
 * @property {(entry: Entry, label: string) => Promise<boolean>} press says whether it was accepted
 * @property {boolean} [inGrid] the column's head stands for the label
 */

/**
 * @param {Widget} widget @param {Stage} stage
 * @returns {TemplateResult}
 */
export function draw(widget, stage) {
  const label = widget.label ?? "";
  const entry = { ...widget, label };
  const press = safely(() => stage.press(entry, label));
  const parts = widget.items ?? [];
  switch (widget.kind) {
    case "row":
      return html`<div class="ez-row">${parts.map((part) => draw(part, stage))}</div>`;
    case "grid":
      return html`<table class="ez-grid">
        <thead><tr>${widget.head?.map((head) => html`<th scope="col">${head}</th>`)}</tr></thead>
        <tbody>${parts.map(
          (row) => html`<tr>${row.items?.map((cell) => html`<td>${draw(cell, { ...stage, inGrid: true })}</td>`)}</tr>`,
        )}</tbody>
      </table>`;
    case "button":
      return html`<button type="button" class=${widget.primary ? "ez-primary" : ""} ?disabled=${!!widget.why}
        title=${widget.why ?? widget.hint ?? nothing} aria-label=${spoken(label, widget.hint)}
        @click=${press}>${label}</button>${refusal(label, stage)}`;
    case "check":
      return field(
        widget,
        stage,
        html`<input type="checkbox" .checked=${live(!!widget.checked)} ?disabled=${!!widget.why} @change=${press}>`,
      );
    case "select":
      return field(widget, stage, select(widget, stage));
    case "input":
    case "slider":
      return field(widget, stage, input(widget, stage));
    case "upload":
      return upload(widget, stage);
    case "countdown": {
      const left = Math.ceil(Math.max(Number(widget.value) - (performance.now() - stage.panel.since) / 1000, 0));
      return html`<span class="ez-countdown" role="timer">${label.replace("#", String(left))}</span>`;
    }
    case "heading":
      return html`<div class="ez-heading" role="heading" aria-level="3">${label}</div>`;
    default:
      return html`<div class="ez-${widget.kind}">${label}</div>`;
  }
}

/** What a screen reader says holds the visible label, once. @param {string} label @param {string} [hint] */
function spoken(label, hint) {
  return !hint ? nothing : hint.includes(label) ? hint : `${label} ${hint}`;
}

/** @param {string} label @param {Stage} stage */
export function refusal(label, stage) {
  const message = stage.panel.refusals.get(label);
  return message ? html`<div class="ez-warning" role="alert">${message}</div>` : nothing;
}

/** @param {Widget} widget @param {Stage} stage @param {TemplateResult} control */
function field(widget, stage, control) {
  const name = html`<span class=${stage.inGrid && !widget.labelled ? "ez-unseen" : "ez-label"}>${widget.label}</span>`;
  return html`<div class="ez-field ez-${widget.kind}">
    <label title=${widget.why ?? nothing}>${widget.kind === "check" ? [control, name] : [name, control]}</label>
    ${widget.kind === "slider" ? html`<span class="ez-reading">${widget.hint}</span>` : nothing}
    ${refusal(widget.label ?? "", stage)}
    ${widget.note ? html`<div class="ez-note">${widget.note}</div>` : nothing}
  </div>`;
}

/** @param {Widget} widget @param {Stage} stage */
function select(widget, stage) {
  const entries = widget.entries ?? [];
  const choose = safely((/** @type {Event} */ event) =>
    stage.press(entries[/** @type {HTMLSelectElement} */ (event.target).selectedIndex], widget.label ?? ""),
  );
  return html`<select ?disabled=${!!widget.why} @change=${choose}>${entries.map(
    (entry) => html`<option .selected=${live(!!entry.checked)} ?disabled=${!!entry.why}>${entry.label}</option>`,
  )}</select>`;
}

/**
 * The entry that a field stands for once it has a value.
 * @param {Widget} widget @param {unknown} value
 * @returns {Entry}
 */
function filled(widget, value) {
  const values = (widget.into ?? []).reduceRight((inner, key) => ({ [key]: inner }), value);
  const entry = { label: widget.label ?? "", close: widget.close };
  return widget.command
    ? { ...entry, command: { ...widget.command, ...Object(values) } }
    : { ...entry, set: Object(values) };
}

/** Fields that hold typing which the sidecar has not taken, each with its timer. @type {WeakMap<Element, number>} */
const edits = new WeakMap();

/** @param {Widget} widget @param {Stage} stage */
function input(widget, stage) {
  const isSlider = widget.kind === "slider";
  /** Writing into a field that is being typed in would end an IME's composition. @param {Element | undefined} box */
  function show(box) {
    if (box instanceof HTMLInputElement && !edits.has(box)) queueMicrotask(() => showValue(box, widget));
  }
  /** @param {HTMLInputElement} box @param {boolean} finished */
  async function commit(box, finished) {
    clearTimeout(edits.get(box));
    const sent = box.value;
    const taken = await stage.press(filled(widget, isSlider ? box.valueAsNumber : sent), widget.label ?? "");
    if (taken && box.value === sent && (finished || document.activeElement !== box)) edits.delete(box);
    stage.panel.panels.changed();
  }
  const typed = safely((/** @type {InputEvent} */ event) => {
    const box = /** @type {HTMLInputElement} */ (event.target);
    clearTimeout(edits.get(box));
    const sends = !event.isComposing && (!widget.command || widget.eager);
    edits.set(box, sends ? setTimeout(safely(commit), widget.command ? TYPING_PAUSE_MS : 0, box, false) : 0);
  });
  const left = safely((/** @type {Event} */ event) => commit(/** @type {HTMLInputElement} */ (event.target), true));
  return isSlider
    ? html`<input type="range" min=${widget.least} max=${widget.most} step="any" aria-valuetext=${widget.hint}
        ${ref(show)} @input=${typed} @change=${left}>`
    : html`<input type="text" class=${widget.short ? "ez-short" : ""} placeholder=${widget.placeholder ?? nothing}
        maxlength=${widget.eager ? nothing : 200} spellcheck="false" ?disabled=${!!widget.why}
        aria-invalid=${stage.panel.refusals.has(widget.label ?? "")}
        ${ref(show)} @input=${typed} @compositionend=${typed} @change=${left}>`;
}

/** @param {HTMLInputElement} box @param {Widget} widget */
function showValue(box, widget) {
  // A text field would drop the line breaks that separate an imported table's rows.
  const value = String(widget.value).replace(/[\r\n]+/g, ",");
  if (!edits.has(box) && box.value !== value) box.value = value;
}

/** @param {Widget} widget @param {Stage} stage */
function upload(widget, stage) {
  const pick = safely(() => {
    const picker = Object.assign(document.createElement("input"), { type: "file", accept: ".json,.txt" });
    picker.onchange = safely(async () => {
      const bytes = await picker.files?.[0]?.slice(0, LARGEST_FILE).arrayBuffer();
      if (bytes) await stage.press(filled(widget, toBase64(new Uint8Array(bytes))), widget.label ?? "");
    });
    picker.click();
  });
  return html`<button type="button" @click=${pick}>${widget.label}</button>${refusal(widget.label ?? "", stage)}`;
}
