// Turns the widgets that the sidecar describes (text, buttons, fields, grids) into HTML.
/** @import { TemplateResult } from "lit-html" */
/** @import { Outcome } from "../input/entries.js" */
/** @import { Entry, View, Widget } from "../protocol" */
/** @import { OpenPanel } from "./panels.js" */
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";
import { toBase64 } from "../base64.js";
import { safely } from "../errors.js";
import { icon, zoneClass } from "./icons.js";
import { discardObsoleteDraft, entryWithValue, inputTemplate } from "./inputs.js";
import { balanceTemplate } from "./label-content.js";
import { stateClasses } from "./token-states.js";
import { tokenSummary } from "./token-summary.js";

const MAX_UPLOAD_BYTES = 1_000_000;

/**
 * @typedef {object} WidgetContext
 * @property {OpenPanel} panel
 * @property {View | null} view
 * @property {(entry: Entry, widgetId: string) => Promise<Outcome>} activate
 * @property {string} [rowKey] the key of the row that the widget is in
 * @property {boolean} [inGrid] if so, the grid shows the widget's label and refusal, and not the widget itself
 */

/**
 * Returns the HTML of a list of widgets. Fields are keyed by label, so that one keeps its text and its focus when a
 * line appears above it.
 * @param {Widget[]} widgets @param {WidgetContext} context
 */
export function widgetsTemplate(widgets, context) {
  const counts = new Map();
  const items = widgets.map((widget) => {
    const name = ["input", "select", "check"].includes(widget.kind) ? widget.label : widget.kind;
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return { key: widget.key ?? `${name} ${counts.get(name)}`, widget };
  });
  return repeat(
    items,
    (item) => item.key,
    (item) => widgetTemplate(item.widget, context),
  );
}

/** @param {Widget} widget @param {WidgetContext} context @returns {TemplateResult} */
function widgetTemplate(widget, context) {
  const label = (matchMedia("(pointer: coarse)").matches ? widget.touch_label : undefined) ?? widget.label ?? "";
  const id = widgetId(widget, context);
  const activate = safely(() => context.activate({ ...widget, label }, id));
  switch (widget.kind) {
    case "row":
      return rowTemplate(widget, { ...context, rowKey: widget.key });
    case "grid":
      return gridTemplate(widget, context);
    case "button":
      return buttonTemplate(widget, context, activate);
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
      discardObsoleteDraft(widget, context, id);
      return fieldTemplate(widget, context, inputTemplate(widget, context, id));
    case "upload":
      return uploadTemplate(widget, context);
    case "countdown": {
      const elapsedSeconds = (performance.now() - context.panel.receivedAt) / 1000;
      const secondsLeft = Math.ceil(Math.max(Number(widget.value) - elapsedSeconds, 0));
      return html`<span class="ez-countdown" role="timer">${label.replace("#", String(secondsLeft))}</span>`;
    }
    case "heading": {
      const zone = context.view?.zones.find((each) => each.id === widget.zone);
      return html`<div class="ez-heading" role="heading" aria-level="2">${label}${zone ? balanceTemplate(zone) : nothing}</div>`;
    }
    default:
      return html`<div class="ez-${widget.kind}" data-token=${widget.token ?? nothing}>${icon(widget.icon)}${label}</div>`;
  }
}

/** One with a shortcut stays pressable while it is disabled, and then says why. @param {Widget} widget @param {WidgetContext} context @param {() => void} activate */
function buttonTemplate(widget, context, activate) {
  const { label = "", why, hint, shortcut, is_expanded: isExpanded } = widget;
  const token = widget.checked === undefined ? undefined : context.view?.tokens[context.rowKey ?? ""];
  const arrow = isExpanded === undefined ? nothing : icon(isExpanded ? "fold" : "unfold");
  const content = token
    ? tokenSummary(token, { withName: true, withSuffix: true })
    : html`${icon(widget.icon)}<span>${label}</span>${arrow}`;
  return html`<button type="button" class="${widget.primary ? "ez-primary" : ""} ${token ? stateClasses(token) : ""}"
    ?disabled=${!!why && !shortcut} aria-disabled=${why && shortcut ? "true" : nothing} title=${why ?? hint ?? label}
    aria-label=${accessibleName(label, hint)} aria-keyshortcuts=${shortcut ?? nothing} aria-expanded=${isExpanded ?? nothing}
    aria-pressed=${token ? widget.checked : nothing} @click=${activate}>${content}</button>${ownRefusalTemplate(widget, context)}`;
}

/**
 * Returns the HTML of the refusal that the widget with this id last got, if any.
 * @param {string} id @param {WidgetContext} context
 */
export function refusalTemplate(id, context) {
  const message = context.panel.refusals.get(id);
  return message ? html`<div class="ez-warning" role="alert">${message}</div>` : nothing;
}

/** @param {Widget} widget @param {WidgetContext} context */
function ownRefusalTemplate(widget, context) {
  return context.inGrid ? nothing : refusalTemplate(widgetId(widget, context), context);
}

/** Names a widget within its panel. A field's id survives a change of its label. @param {Widget} widget @param {WidgetContext} context */
function widgetId(widget, { rowKey }) {
  return JSON.stringify([rowKey, widget.key ?? widget.into ?? widget.label]);
}

/** @param {Widget} row @param {WidgetContext} context */
function rowTemplate(row, context) {
  const items = row.look === "circles" ? circlesTemplate(row.items ?? []) : widgetsTemplate(row.items ?? [], context);
  const zone = context.view?.zones.find((each) => each.id === row.zone);
  const classes = [row.look ? `ez-${row.look}` : "ez-row", row.is_even ? "ez-even" : "", zone ? zoneClass(zone) : ""];
  return html`<div class=${classes.join(" ")} data-token=${row.token ?? nothing}>${items}</div>`;
}

/** @param {Widget[]} circles */
function circlesTemplate(circles) {
  const largest = Math.max(...circles.map(({ value }) => Number(value)));
  return circles.map(
    ({ label, value }) =>
      html`<div class="ez-note"><i style="--ez-share: ${Number(value) / largest}"></i>${label}</div>`,
  );
}

/** What a screen reader says: the hint, with the visible label exactly once. @param {string} label @param {string} [hint] */
function accessibleName(label, hint) {
  if (!hint) return nothing;
  return hint.includes(label) ? hint : `${label} ${hint}`;
}

/** @param {Widget} grid @param {WidgetContext} context */
function gridTemplate(grid, context) {
  // Rows are keyed, so that a field stays with its own row when one above it goes.
  const rows = repeat(
    grid.items ?? [],
    (row, index) => row.key ?? index,
    (row) => gridRowTemplate(row.items ?? [], grid.head ?? [], { ...context, rowKey: row.key, inGrid: true }),
  );
  return html`<table class="ez-grid">
    <thead><tr>${grid.head?.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
    <tbody>${rows}</tbody>
  </table>`;
}

/** Refusals get a row of their own, because a cell is too narrow. @param {Widget[]} cells @param {string[]} headings @param {WidgetContext} context */
function gridRowTemplate(cells, headings, context) {
  const cellsHtml = cells.map(
    (cell, index) => html`<td data-heading=${headings[index]}>${widgetTemplate(cell, context)}</td>`,
  );
  const refused = cells.map((cell) => widgetId(cell, context)).filter((id) => context.panel.refusals.has(id));
  const refusals = refused.map((id) => html`<tr><td colspan=${cells.length}>${refusalTemplate(id, context)}</td></tr>`);
  return html`<tr>${cellsHtml}</tr>${refusals}`;
}

/** A control with its label, refusal and note. @param {Widget} widget @param {WidgetContext} context @param {TemplateResult} control */
function fieldTemplate(widget, context, control) {
  const labelClass = context.inGrid && !widget.labelled ? "ez-visually-hidden" : "ez-label";
  const label = html`<span class=${labelClass}>${widget.label}</span>`;
  return html`<div class="ez-field ez-${widget.kind}">
    <label title=${widget.why ?? nothing}>${widget.kind === "check" ? [control, label] : [label, control]}</label>
    ${widget.kind === "slider" ? html`<span class="ez-slider-value">${widget.hint}</span>` : nothing}
    ${ownRefusalTemplate(widget, context)}
    ${widget.note ? html`<div class="ez-note">${widget.note}</div>` : nothing}
  </div>`;
}

/** @param {Widget} widget @param {WidgetContext} context */
function selectTemplate(widget, context) {
  const entries = widget.entries ?? [];
  const onChange = safely((/** @type {Event} */ event) => {
    const { selectedIndex } = /** @type {HTMLSelectElement} */ (event.target);
    return context.activate(entries[selectedIndex], widgetId(widget, context));
  });
  return html`<select ?disabled=${!!widget.why} @change=${onChange}>${entries.map(
    (entry) => html`<option .selected=${live(!!entry.checked)} ?disabled=${!!entry.why}>${entry.label}</option>`,
  )}</select>`;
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
      if (!bytes) return;
      await context.activate(entryWithValue(widget, toBase64(new Uint8Array(bytes))), widgetId(widget, context));
    });
    picker.click();
  });
  return html`<button type="button" @click=${chooseFile}>${label}</button>${ownRefusalTemplate(widget, context)}`;
}
