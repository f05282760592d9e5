// Turns the widgets that the sidecar describes (text, buttons, fields, grids) into HTML.
/** @import { TemplateResult } from "lit-html" */
/** @import { Entry, Widget } from "../protocol" */
/** @import { OpenPanel } from "./panels.js" */
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { ref } from "lit-html/directives/ref.js";
import { toBase64 } from "../base64.js";
import { safely } from "../errors.js";

const TYPING_PAUSE_MS = 1000;
const MAX_UPLOAD_BYTES = 1_000_000;

/**
 * @typedef {object} WidgetContext
 * @property {OpenPanel} panel
 * @property {(entry: Entry, label: string) => Promise<boolean>} activate resolves to whether the entry was accepted
 * @property {boolean} [inGrid] if so, the column's heading is shown instead of the widget's label
 */

/**
 * Returns the HTML of any widget.
 * @param {Widget} widget @param {WidgetContext} context
 * @returns {TemplateResult}
 */
export function widgetTemplate(widget, context) {
  const label = widget.label ?? "";
  const activate = safely(() => context.activate({ ...widget, label }, label));
  switch (widget.kind) {
    case "row":
      return html`<div class="ez-row">${widget.items?.map((item) => widgetTemplate(item, context))}</div>`;
    case "grid":
      return gridTemplate(widget, context);
    case "button":
      return html`<button type="button" class=${widget.primary ? "ez-primary" : ""} ?disabled=${!!widget.why}
        title=${widget.why ?? widget.hint ?? nothing} aria-label=${accessibleName(label, widget.hint)}
        @click=${activate}>${label}</button>${refusalTemplate(label, context)}`;
    case "check":
      return fieldTemplate(
        widget,
        context,
        html`<input type="checkbox" .checked=${live(!!widget.checked)} ?disabled=${!!widget.why} @change=${activate}>`,
      );
    case "select":
      return fieldTemplate(widget, context, selectTemplate(widget, context));
    case "input":
    case "slider":
      return fieldTemplate(widget, context, inputTemplate(widget, context));
    case "upload":
      return uploadTemplate(widget, context);
    case "countdown": {
      const elapsedSeconds = (performance.now() - context.panel.receivedAt) / 1000;
      const secondsLeft = Math.ceil(Math.max(Number(widget.value) - elapsedSeconds, 0));
      return html`<span class="ez-countdown" role="timer">${label.replace("#", String(secondsLeft))}</span>`;
    }
    case "heading":
      return html`<div class="ez-heading" role="heading" aria-level="3">${label}</div>`;
    default:
      return html`<div class="ez-${widget.kind}">${label}</div>`;
  }
}

/**
 * Returns the HTML of the refusal that the widget with this label last got, if any.
 * @param {string} label @param {WidgetContext} context
 */
export function refusalTemplate(label, context) {
  const message = context.panel.refusals.get(label);
  return message ? html`<div class="ez-warning" role="alert">${message}</div>` : nothing;
}

/** What a screen reader says: the hint, with the visible label exactly once. @param {string} label @param {string} [hint] */
function accessibleName(label, hint) {
  if (!hint) return nothing;
  return hint.includes(label) ? hint : `${label} ${hint}`;
}

/** @param {Widget} grid @param {WidgetContext} context */
function gridTemplate(grid, context) {
  const cellTemplate = (/** @type {Widget} */ cell) =>
    html`<td>${widgetTemplate(cell, { ...context, inGrid: true })}</td>`;
  return html`<table class="ez-grid">
    <thead><tr>${grid.head?.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
    <tbody>${grid.items?.map((row) => html`<tr>${row.items?.map(cellTemplate)}</tr>`)}</tbody>
  </table>`;
}

/** A control with its label, refusal and note. @param {Widget} widget @param {WidgetContext} context @param {TemplateResult} control */
function fieldTemplate(widget, context, control) {
  const labelClass = context.inGrid && !widget.labelled ? "ez-visually-hidden" : "ez-label";
  const label = html`<span class=${labelClass}>${widget.label}</span>`;
  return html`<div class="ez-field ez-${widget.kind}">
    <label title=${widget.why ?? nothing}>${widget.kind === "check" ? [control, label] : [label, control]}</label>
    ${widget.kind === "slider" ? html`<span class="ez-slider-value">${widget.hint}</span>` : nothing}
    ${refusalTemplate(widget.label ?? "", context)}
    ${widget.note ? html`<div class="ez-note">${widget.note}</div>` : nothing}
  </div>`;
}

/** @param {Widget} widget @param {WidgetContext} context */
function selectTemplate(widget, context) {
  const entries = widget.entries ?? [];
  const onChange = safely((/** @type {Event} */ event) => {
    const { selectedIndex } = /** @type {HTMLSelectElement} */ (event.target);
    return context.activate(entries[selectedIndex], widget.label ?? "");
  });
  return html`<select ?disabled=${!!widget.why} @change=${onChange}>${entries.map(
    (entry) => html`<option .selected=${live(!!entry.checked)} ?disabled=${!!entry.why}>${entry.label}</option>`,
  )}</select>`;
}

/**
 * The entry that submits a field's value. `widget.into` is the path of keys at which the value goes, either in the
 * widget's command or in the panel's values.
 * @param {Widget} widget @param {unknown} value
 * @returns {Entry}
 */
function entryWithValue(widget, value) {
  const values = Object((widget.into ?? []).reduceRight((inner, key) => ({ [key]: inner }), value));
  const entry = { label: widget.label ?? "", close: widget.close };
  if (widget.command) return { ...entry, command: { ...widget.command, ...values } };
  return { ...entry, set: values };
}

/** The inputs whose text the sidecar has not accepted yet, each with its submit timer. @type {WeakMap<Element, number>} */
const editedInputs = new WeakMap();

/** @param {Widget} widget @param {WidgetContext} context */
function inputTemplate(widget, context) {
  const isSlider = widget.kind === "slider";

  /** An input that is being edited is left alone: a write would end an IME's composition. @param {Element} [input] */
  function onRender(input) {
    if (input instanceof HTMLInputElement && !editedInputs.has(input)) queueMicrotask(() => showValue(input, widget));
  }

  /** @param {HTMLInputElement} input @param {boolean} isFinished whether the user has stopped editing */
  async function submit(input, isFinished) {
    clearTimeout(editedInputs.get(input));
    const text = input.value;
    const entry = entryWithValue(widget, isSlider ? input.valueAsNumber : text);
    const isAccepted = await context.activate(entry, widget.label ?? "");
    const isStillEditing = input.value !== text || (!isFinished && document.activeElement === input);
    if (isAccepted && !isStillEditing) editedInputs.delete(input);
    context.panel.redraw();
  }

  const onInput = safely((/** @type {InputEvent} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    clearTimeout(editedInputs.get(input));
    let timer = 0;
    // A panel's value is sent at once. A command waits for the end of editing, or if it is `eager` for a pause.
    if (!event.isComposing && (!widget.command || widget.eager)) {
      timer = setTimeout(safely(submit), widget.command ? TYPING_PAUSE_MS : 0, input, false);
    }
    editedInputs.set(input, timer);
  });
  const onChange = safely((/** @type {Event} */ event) => submit(/** @type {HTMLInputElement} */ (event.target), true));

  if (isSlider) {
    return html`<input type="range" min=${widget.least} max=${widget.most} step="any" aria-valuetext=${widget.hint}
      ${ref(onRender)} @input=${onInput} @change=${onChange}>`;
  }
  return html`<input type="text" class=${widget.short ? "ez-short" : ""} placeholder=${widget.placeholder ?? nothing}
    maxlength=${widget.eager ? nothing : 200} spellcheck="false" ?disabled=${!!widget.why}
    aria-invalid=${context.panel.refusals.has(widget.label ?? "")}
    ${ref(onRender)} @input=${onInput} @compositionend=${onInput} @change=${onChange}>`;
}

/** @param {HTMLInputElement} input @param {Widget} widget */
function showValue(input, widget) {
  // A text input would drop the line breaks that separate the rows of an imported table.
  const value = String(widget.value).replace(/[\r\n]+/g, ",");
  if (!editedInputs.has(input) && input.value !== value) input.value = value;
}

/** @param {Widget} widget @param {WidgetContext} context */
function uploadTemplate(widget, context) {
  const label = widget.label ?? "";
  const chooseFile = safely(() => {
    const picker = document.createElement("input");
    picker.type = "file";
    picker.accept = ".json,.txt";
    picker.onchange = safely(async () => {
      const bytes = await picker.files?.[0]?.slice(0, MAX_UPLOAD_BYTES).arrayBuffer();
      if (bytes) await context.activate(entryWithValue(widget, toBase64(new Uint8Array(bytes))), label);
    });
    picker.click();
  });
  return html`<button type="button" @click=${chooseFile}>${label}</button>${refusalTemplate(label, context)}`;
}
