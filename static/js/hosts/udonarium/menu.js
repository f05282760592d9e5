// Adds the shim's entries to Udonarium's context menu.
/** @import { Entry } from "../../shim/protocol" */
/** @import { HostObject, Internals } from "./internals.js" */
import { safely } from "../../shim/errors.js";
import { boxWithin, viewportBox } from "../../shim/render/boxes.js";

const SEPARATOR = { name: "", type: "separator" };

/**
 * The menus to add for one object.
 * @typedef {{ titles: string[], fetch: () => Promise<Entry[]>, activate: (entry: Entry) => unknown }} Menus
 */

/**
 * Wraps the host's function that opens context menus, so that they get the shim's entries.
 * @param {Internals} internals @param {(event: Event) => Menus | null} menusFor
 */
export function extendMenu(internals, menusFor) {
  /** The host does not tell `open` whose menu it is, so the event being dispatched must. @type {Event | null} */
  let lastContextMenuEvent = null;
  /** The entries that have a reason for being disabled or a line of help, by label. @type {Map<string, Entry>} */
  const reasons = new Map();
  const submenuObserver = new MutationObserver(safely(() => showReasons(reasons)));
  addEventListener(
    "contextmenu",
    (event) => {
      lastContextMenuEvent = event;
    },
    true,
  );

  /** @param {Entry} entry @param {Menus} added @returns {HostObject} the entry as one of the host's menu actions */
  function toAction(entry, added) {
    if (entry.separator) return SEPARATOR;
    const isToggle = entry.checked !== undefined;
    const name = isToggle ? `${entry.checked ? "☑" : "☐"} ${entry.label}` : entry.label;
    if (entry.why || entry.note) reasons.set(entry.label, entry);
    if (entry.entries) return { name, subActions: entry.entries.map((each) => toAction(each, added)) };
    const action = () => internals.ngZone.runOutsideAngular(() => added.activate(entry));
    // Only Fly reads `disabled` and `checkBox`. In the others, a click on a disabled entry shows its reason.
    return { name, action, disabled: Boolean(entry.why), checkBox: isToggle ? "check" : null };
  }

  /** Replaces the placeholder in each menu with its entries. @param {HostObject[]} menus @param {Menus} added */
  async function fillMenus(menus, added) {
    const fetched = await added.fetch();
    reasons.clear();
    internals.ngZone.run(() => {
      for (const [index, menu] of menus.entries()) {
        const entries = fetched[index]?.entries ?? [];
        menu.subActions.splice(0, 1, ...entries.map((entry) => toAction(entry, added)));
      }
    });
    submenuObserver.disconnect();
    const root = document.querySelector("context-menu");
    root?.toggleAttribute("data-ez-menu", true);
    if (root) submenuObserver.observe(root, { childList: true, subtree: true });
    showReasons(reasons);
  }

  const appendMenus = safely((/** @type {HostObject[]} */ actions) => {
    const added = lastContextMenuEvent?.eventPhase ? menusFor(lastContextMenuEvent) : null;
    if (!added) return;
    // The host fits the menu to the screen only once, so the titles are added now and their entries later.
    const menus = added.titles.map((name) => ({ name, subActions: [{ name: "…" }] }));
    if (!menus.length) return;
    actions.push(SEPARATOR, ...menus);
    return internals.ngZone.runOutsideAngular(() => fillMenus(menus, added));
  });

  const service = Object.getPrototypeOf(internals.table.contextMenuService);
  const { open } = service;
  /** @param {unknown} position @param {HostObject[]} actions @param {unknown[]} rest */
  service.open = function (position, actions, ...rest) {
    appendMenus(actions);
    return open.call(this, position, actions, ...rest);
  };
}

/** Shows each entry's reason or help under it, and keeps the enlarged menu on the screen. @param {Map<string, Entry>} reasons */
function showReasons(reasons) {
  for (const title of document.querySelectorAll(
    "context-menu context-menu .menu-title:not([data-ez-why], [data-ez-note])",
  )) {
    const entry = reasons.get((title.textContent ?? "").replace(/^\s*[☑☐]/, "").trim());
    if (!entry) continue;
    title.setAttribute(entry.why ? "data-ez-why" : "data-ez-note", entry.why ?? entry.note ?? "");
    if (entry.why) title.parentElement?.setAttribute("aria-disabled", "true");
  }
  for (const submenu of document.querySelectorAll("context-menu context-menu > .component")) {
    // Later, once the host has put it in its place.
    if (submenu instanceof HTMLElement) requestAnimationFrame(() => keepOnScreen(submenu));
  }
}

/** @param {HTMLElement} submenu */
function keepOnScreen(submenu) {
  submenu.style.translate = "";
  const opensLeft = submenu.offsetLeft < 0 || submenu.getBoundingClientRect().right > innerWidth;
  if (opensLeft) Object.assign(submenu.style, { left: "auto", right: "calc(100% - 4px)" });
  const box = submenu.getBoundingClientRect();
  const { left, top } = boxWithin(viewportBox(), box.left, box.top, box);
  submenu.style.translate = `${left - box.left}px ${top - box.top}px`;
}
