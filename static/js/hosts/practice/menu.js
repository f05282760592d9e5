/** @import { TemplateResult } from "lit-html" */
/** @import { Entry } from "../../shim/protocol" */
import { html, nothing, render } from "lit-html";

/**
 * A context menu with one column for each level that is open.
 * @param {Entry[]} entries @param {number} x @param {number} y @param {(entry: Entry) => void} choose
 */
export function showMenu(entries, x, y, choose) {
  const opener = document.activeElement;
  const menu = document.body.appendChild(
    Object.assign(document.createElement("div"), { className: "menu", popover: "manual" }),
  );
  const listening = new AbortController();
  /** @type {Entry[]} */
  let trail = [];

  function close() {
    listening.abort();
    menu.remove();
  }

  /** @param {Entry} entry @param {number} depth @returns {TemplateResult} */
  function item(entry, depth) {
    if (entry.separator) return html`<hr>`;
    function unfold() {
      trail = [...trail.slice(0, depth), ...(entry.entries ? [entry] : [])];
      draw();
    }
    function press() {
      if (entry.entries) {
        unfold();
        return menu.children[depth + 1]?.querySelector("button")?.focus();
      }
      close();
      choose(entry);
    }
    const isToggle = entry.checked !== undefined;
    return html`<button role=${isToggle ? "menuitemcheckbox" : "menuitem"} aria-checked=${entry.checked ?? nothing}
      aria-disabled=${!!entry.why} aria-expanded=${entry.entries ? trail[depth] === entry : nothing} @click=${press}>
      <span>${entry.label}</span>${entry.why ? html`<small>${entry.why}</small>` : nothing}
    </button>`;
  }

  function draw() {
    const columns = [entries, ...trail.map((entry) => entry.entries ?? [])];
    render(
      columns.map((column, depth) => html`<div role="menu">${column.map((entry) => item(entry, depth))}</div>`),
      menu,
    );
    menu.style.left = `${Math.max(Math.min(x, innerWidth - menu.offsetWidth), 0)}px`;
    menu.style.top = `${Math.max(Math.min(y, innerHeight - menu.offsetHeight), 0)}px`;
  }

  /** @param {KeyboardEvent} event */
  function key(event) {
    const buttons = [...menu.querySelectorAll("button")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) buttons.at((buttons.findIndex((each) => each.matches(":focus")) + step) % buttons.length)?.focus();
    if (event.key !== "Escape") return;
    close();
    if (opener instanceof HTMLElement) opener.focus();
  }

  menu.showPopover();
  draw();
  menu.querySelector("button")?.focus();
  const options = { signal: listening.signal };
  addEventListener("pointerdown", (event) => event.composedPath().includes(menu) || close(), options);
  addEventListener("keydown", key, options);
}
