// The practice table's context menu. A real host has its own.
/** @import { TemplateResult } from "lit-html" */
/** @import { Entry } from "../../shim/protocol" */
import { html, nothing, render } from "lit-html";

/**
 * Opens a context menu at a point on the screen, with one column for each level that is open.
 * On a narrow screen the columns are stacked.
 * @param {Entry[]} entries @param {number} x @param {number} y @param {(entry: Entry) => void} activate
 */
export function showMenu(entries, x, y, activate) {
  const opener = document.activeElement;
  const menu = document.createElement("div");
  menu.className = "menu";
  menu.popover = "manual";
  document.body.append(menu);
  const listeners = new AbortController();
  /** @type {Entry[]} */
  let openSubmenus = [];

  function close() {
    listeners.abort();
    menu.remove();
  }

  /** @param {Entry} entry @param {number} depth @returns {TemplateResult} */
  function itemTemplate(entry, depth) {
    if (entry.separator) return html`<hr>`;
    function onClick() {
      if (entry.entries) {
        openSubmenus = [...openSubmenus.slice(0, depth), entry];
        draw();
        menu.children[depth + 1]?.querySelector("button")?.focus();
      } else {
        close();
        activate(entry);
      }
    }
    const help = entry.why ?? entry.note;
    const isToggle = entry.checked !== undefined;
    return html`<button role=${isToggle ? "menuitemcheckbox" : "menuitem"} aria-checked=${entry.checked ?? nothing}
      aria-disabled=${!!entry.why} aria-expanded=${entry.entries ? openSubmenus[depth] === entry : nothing} @click=${onClick}>
      <span>${entry.label}</span>${help ? html`<small>${help}</small>` : nothing}
    </button>`;
  }

  function draw() {
    const columns = [entries, ...openSubmenus.map((entry) => entry.entries ?? [])];
    render(
      columns.map((column, depth) => html`<div role="menu">${column.map((entry) => itemTemplate(entry, depth))}</div>`),
      menu,
    );
    menu.style.left = `${Math.max(Math.min(x, innerWidth - menu.offsetWidth), 0)}px`;
    menu.style.top = `${Math.max(Math.min(y, innerHeight - menu.offsetHeight), 0)}px`;
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const buttons = [...menu.querySelectorAll("button")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) buttons.at((buttons.findIndex((button) => button.matches(":focus")) + step) % buttons.length)?.focus();
    if (event.key !== "Escape") return;
    close();
    if (opener instanceof HTMLElement) opener.focus();
  }

  /** @param {PointerEvent} event */
  function closeIfOutside(event) {
    if (!event.composedPath().includes(menu)) close();
  }

  menu.showPopover();
  draw();
  menu.querySelector("button")?.focus();
  const options = { signal: listeners.signal };
  addEventListener("pointerdown", closeIfOutside, options);
  addEventListener("keydown", onKeyDown, options);
}
