// Text fields and sliders. What the user has typed is a draft until the sidecar accepts it.
//
// A field that sets one of its panel's values applies each keystroke. A field that sends a command changes the fight,
// so it applies only on Enter or when the user leaves it.
/** @import { Entry, Widget } from "../protocol" */
/** @import { WidgetContext } from "./widgets.js" */
import { html, nothing } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { safely } from "../errors.js";

// Safari ends an IME's composition before the Enter that confirms it, and marks that key only by this code.
const IME_KEY_CODE = 229;
/** @type {WeakSet<Element>} */
const focusedBefore = new WeakSet();

/**
 * Returns the HTML of a text field or a slider.
 * @param {Widget} widget @param {WidgetContext} context @param {string} id the widget's id in its panel
 */
export function inputTemplate(widget, context, id) {
  const { panel } = context;
  const isSlider = widget.kind === "slider";
  const value = asOneLine(widget.value);

  /** @param {Element} [input] */
  function onRender(input) {
    // Later, because a slider's range must be set before its value.
    queueMicrotask(() => {
      const text = panel.drafts.get(id)?.text ?? value;
      // Even writing the same text would end an IME's composition.
      if (input instanceof HTMLInputElement && input.value !== text) input.value = text;
      if (input instanceof HTMLInputElement && widget.takes_focus && !focusedBefore.has(input)) {
        focusedBefore.add(input);
        input.focus();
      }
    });
  }

  /** @param {HTMLInputElement} input */
  function activate(input) {
    return context.activate(entryWithValue(widget, isSlider ? input.valueAsNumber : input.value), id);
  }

  /** @param {HTMLInputElement} input */
  async function submit(input) {
    const draft = panel.drafts.get(id);
    if (!draft) return;
    draft.replaces = value;
    const outcome = await activate(input);
    if (outcome !== "refused" && panel.drafts.get(id) === draft) panel.discardDraft(id);
  }

  const onInput = safely((/** @type {InputEvent} */ event) => {
    const input = inputOf(event);
    // Some browsers report the end of a composition after the field has lost the focus and been submitted.
    if (input.value !== panel.drafts.get(id)?.text) panel.drafts.set(id, { text: input.value });
    panel.redraw();
    if (!widget.command && !event.isComposing) return activate(input);
  });

  const onKeyDown = safely((/** @type {KeyboardEvent} */ event) => {
    if (event.isComposing || event.keyCode === IME_KEY_CODE || !widget.command) return;
    if (event.key === "Enter") return submit(inputOf(event));
    if (event.key === "Escape" && panel.drafts.has(id)) {
      event.stopPropagation();
      panel.discardDraft(id);
    }
  });

  const onBlur = safely((/** @type {FocusEvent} */ event) => {
    // Switching to another window, an outage that empties the panel and a question that takes the focus only interrupt.
    const isAsked =
      event.relatedTarget instanceof Element && event.relatedTarget.closest("[role=alertdialog]") !== null;
    const isInterrupted = document.activeElement === event.target || !panel.content || isAsked;
    const isSubmitted = panel.drafts.get(id)?.replaces !== undefined;
    if (!isInterrupted && !isSubmitted) return submit(inputOf(event));
  });

  const onPaste = safely((/** @type {ClipboardEvent} */ event) => pasteRows(event, widget.cell_separator ?? ""));

  if (isSlider) {
    const onChange = safely((/** @type {Event} */ event) => submit(inputOf(event)));
    return html`<input type="range" min=${widget.least} max=${widget.most} step="any" aria-valuetext=${widget.hint}
      ${ref(onRender)} @input=${onInput} @change=${onChange}>`;
  }
  const classes = `${widget.short ? "ez-short" : ""} ${widget.command && panel.drafts.has(id) ? "ez-draft" : ""}`;
  return html`<input type="text" class=${classes} placeholder=${widget.placeholder ?? nothing}
    spellcheck="false" ?disabled=${!!widget.why} aria-invalid=${panel.refusals.has(id)} ${ref(onRender)}
    @input=${onInput} @compositionend=${onInput} @keydown=${onKeyDown} @blur=${onBlur}
    @paste=${widget.cell_separator ? onPaste : nothing}>`;
}

/**
 * Discards a field's refused text once its value has changed in another way, since its error may no longer hold.
 * @param {Widget} widget @param {WidgetContext} context @param {string} id
 */
export function discardObsoleteDraft(widget, { panel }, id) {
  const replaces = panel.drafts.get(id)?.replaces;
  if (replaces !== undefined && replaces !== asOneLine(widget.value)) panel.discardDraft(id);
}

/**
 * Returns the entry that submits a value. `widget.into` is the path of keys at which the value goes, either in the
 * widget's command or in the panel's values.
 * @param {Widget} widget @param {unknown} value
 * @returns {Entry}
 */
export function entryWithValue(widget, value) {
  const values = Object((widget.into ?? []).reduceRight((inner, key) => ({ [key]: inner }), value));
  const entry = { label: widget.label ?? "", close: widget.close, resets_fields: widget.resets_fields };
  if (widget.command) return { ...entry, command: { ...widget.command, ...values } };
  return { ...entry, set: values };
}

/** A text input would drop the line breaks that separate the rows of a table. @param {unknown} value */
function asOneLine(value) {
  return String(value).replace(/[\r\n\u2028]+/g, ",");
}

/** Pastes lines as rows, and keeps a spreadsheet's cells apart. @param {ClipboardEvent} event @param {string} cellSeparator */
function pasteRows(event, cellSeparator) {
  const pasted = event.clipboardData?.getData("text") ?? "";
  if (!/[\r\n\u2028\t]/.test(pasted)) return;
  event.preventDefault();
  const lines = pasted.split(/[\r\n\u2028]+/).filter((line) => line.trim());
  const text = lines.map((line) => line.trim().replace(/[:：]?\t/g, cellSeparator)).join(",");
  // Unlike setting the value, this raises `input` and can be undone with Ctrl+Z.
  document.execCommand("insertText", false, text);
}

/** @param {Event} event */
function inputOf(event) {
  return /** @type {HTMLInputElement} */ (event.target);
}
