/** @import { Shim } from "../../shim/host" */
/** @import { Entry } from "../../shim/protocol" */
/** @import { Native, Seams } from "./seams.js" */
import { safely } from "../../shim/safely.js";

const SEPARATOR = { name: "", type: "separator" };

/**
 * Adds our entries to a character's context menu.
 * @param {Seams} seams @param {Shim} shim @param {(event: Event) => string | null} tokenUnder
 */
export function extendMenu(seams, shim, tokenUnder) {
  /** The host does not tell `open` whose menu it is, so the event that is on its way does. @type {Event | null} */
  let cause = null;
  /** @type {Map<string, string>} */
  const reasons = new Map();
  const greying = new MutationObserver(safely(() => grey(reasons)));
  addEventListener(
    "contextmenu",
    (event) => {
      cause = event;
    },
    true,
  );

  /** @param {Entry} entry @returns {Native} */
  function action(entry) {
    if (entry.separator) return SEPARATOR;
    const isToggle = entry.checked !== undefined;
    const name = isToggle ? `${entry.checked ? "☑" : "☐"} ${entry.label}` : entry.label;
    if (entry.why) reasons.set(entry.label, entry.why);
    if (entry.entries) return { name, subActions: entry.entries.map(action) };
    // `disabled` and `checkBox` are Fly's. Elsewhere a click on a disabled entry gives its reason.
    const choose = () => seams.zone.runOutsideAngular(() => shim.choose(entry));
    return { name, action: choose, disabled: !!entry.why, checkBox: isToggle ? "check" : null };
  }

  /** @param {Native[]} actions */
  const append = safely((/** @type {Native[]} */ actions) => {
    const token = cause?.eventPhase ? tokenUnder(cause) : null;
    // The host fits the menu to the screen only once, so the titles go in now and their entries when they come.
    const menus = token ? shim.menuTitles().map((name) => ({ name, subActions: [{ name: "…" }] })) : [];
    if (!token || !menus.length) return;
    actions.push(SEPARATOR, ...menus);
    return seams.zone.runOutsideAngular(async () => {
      const filled = await shim.menu(token);
      reasons.clear();
      seams.zone.run(() => {
        for (const [index, menu] of menus.entries()) {
          menu.subActions.splice(
            0,
            1,
            .../** @type {{ name: string }[]} */ ((filled[index]?.entries ?? []).map(action)),
          );
        }
      });
      greying.disconnect();
      const root = document.querySelector("context-menu");
      if (root) greying.observe(root, { childList: true, subtree: true });
      grey(reasons);
    });
  });

  const service = Object.getPrototypeOf(seams.table.contextMenuService);
  const { open } = service;
  /** @param {unknown} position @param {Native[]} actions @param {unknown[]} rest */
  service.open = function (position, actions, ...rest) {
    append(actions);
    return open.call(this, position, actions, ...rest);
  };
}

/** Shows each disabled entry's reason under it, and keeps the taller menu on the screen. @param {Map<string, string>} reasons */
function grey(reasons) {
  for (const title of document.querySelectorAll("context-menu context-menu .menu-title:not([data-ez-why])")) {
    const why = reasons.get((title.textContent ?? "").replace(/^\s*[☑☐]/, "").trim());
    const submenu = title.closest(".component");
    if (!why || !(submenu instanceof HTMLElement)) continue;
    title.setAttribute("data-ez-why", why);
    title.parentElement?.setAttribute("aria-disabled", "true");
    const { right, bottom, top } = submenu.getBoundingClientRect();
    if (bottom > innerHeight) submenu.style.top = `${submenu.offsetTop - Math.min(bottom - innerHeight, top)}px`;
    const opensLeft = submenu.offsetLeft < 0 || right > innerWidth;
    if (opensLeft) Object.assign(submenu.style, { left: "auto", right: "calc(100% - 4px)" });
  }
}
