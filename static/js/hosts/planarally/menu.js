// Adds the shim's entries to PlanarAlly's context menu, and a button for the settings to its side menu.
/** @import { Shim } from "../../shim/host" */
/** @import { Entry, Point } from "../../shim/protocol" */
/** @import { Board, Piece } from "./board.js" */
/** @import { HostObject } from "./internals.js" */
import { nextTick, shallowRef } from "vue";
import { safely } from "../../shim/errors.js";
import { strings } from "../../shim/strings.js";
import { adapterStrings } from "./strings.js";

const PLACEHOLDER_ITEMS = [{ title: "…", action: () => false }];

/**
 * Makes each token's context menu show the shim's entries.
 * @param {Board} board @param {Shim} shim
 */
export function extendMenu(board, shim) {
  /** The host builds its menu synchronously, even while it is closed, so it reads the entries from here. */
  const opened = shallowRef(/** @type {{ token: string, at: Point, entries: Entry[] | null } | null} */ (null));
  /** The entries that have a reason for being disabled or a line of help, by title. @type {Map<string, Entry>} */
  const reasons = new Map();

  /** @param {Piece | undefined} piece @param {Point} at */
  async function open(piece, at) {
    // The host opens a menu even on a token in the fog.
    const request = piece && shim.tokenView(piece.id) ? { token: piece.id, at, entries: null } : null;
    opened.value = request;
    if (!request) return;
    const entries = await shim.menu(request.token);
    if (opened.value !== request) return;
    opened.value = { ...request, entries };
    await nextTick();
    showReasons(reasons);
  }

  /** The entries as the host's menu items, in a group for each run between separators. @param {Entry[]} entries @returns {HostObject[]} */
  function toItemGroups(entries) {
    /** @type {HostObject[][]} */
    const groups = [[]];
    for (const entry of entries) {
      const title = entry.checked === undefined ? entry.label : `${entry.checked ? "☑" : "☐"} ${entry.label}`;
      if (entry.why || entry.note) reasons.set(title, entry);
      const action = () => {
        shim.activate(entry);
        return true;
      };
      if (entry.separator) groups.push([]);
      else groups.at(-1)?.push(entry.entries ? { title, subitems: toItemGroups(entry.entries) } : { title, action });
    }
    return groups;
  }

  /** A captive or a rider lies exactly under its carrier, where no click reaches it. @param {string} token @param {Point} at */
  function underneathMenu(token, at) {
    const others = board.piecesAt(at).filter((piece) => piece.id !== token && shim.tokenView(piece.id));
    const subitems = others.map((piece) => ({
      title: board.properties(piece).name + (shim.tokenView(piece.id)?.suffix ?? ""),
      action: safely(() => {
        board.select(piece);
        open(piece, at);
        return false;
      }),
    }));
    return subitems.length ? [{ title: adapterStrings.tokensUnderneath, subitems }] : [];
  }

  const buildItems = safely((/** @type {number} */ shapeId) => {
    const menu = opened.value;
    const titles = shim.menuTitles();
    if (!menu || !titles.length || board.pieces.get(menu.token)?.shape.id !== shapeId) return [];
    reasons.clear();
    const menus = titles.map((title, index) => {
      const entries = menu.entries?.[index]?.entries;
      return { title, subitems: entries ? toItemGroups(entries) : PLACEHOLDER_ITEMS };
    });
    return [...menus, ...underneathMenu(menu.token, menu.at)];
  });
  board.internals.state.ui.mutableReactive.shapeContextMenuEntries.push(
    (/** @type {number} */ id) => buildItems(id) ?? [],
  );

  // In the capture phase, before the host opens its menu, because it measures that only once.
  const onMouseUp = safely((/** @type {MouseEvent} */ event) => {
    if (event.button !== 2 || !(event.target instanceof HTMLCanvasElement)) return;
    const at = board.toTable(event.clientX, event.clientY);
    return open(board.piecesAt(at)[0], at);
  });
  addEventListener("mouseup", onMouseUp, true);
  const onMouseOver = safely((/** @type {MouseEvent} */ { target }) => {
    if (target instanceof Element && target.closest(".ContextMenu")) showReasons(reasons);
  });
  addEventListener("mouseover", onMouseOver);
}

/** Shows each entry's reason or help under it, and keeps open submenus on the screen. @param {Map<string, Entry>} reasons */
function showReasons(reasons) {
  for (const label of document.querySelectorAll(".ContextMenu li li > span")) {
    const { why, note } = reasons.get(label.textContent ?? "") ?? {};
    for (const [name, text] of Object.entries({ "data-ez-why": why, "data-ez-note": why ? null : note })) {
      if (text) label.setAttribute(name, text);
      else label.removeAttribute(name);
    }
  }
  for (const submenu of document.querySelectorAll(".ContextMenu li:hover > ul")) {
    if (!(submenu instanceof HTMLElement)) continue;
    Object.assign(submenu.style, { top: "", left: "", right: "" });
    const { top, right, bottom } = submenu.getBoundingClientRect();
    if (bottom > innerHeight) submenu.style.top = `${-Math.min(bottom - innerHeight, top)}px`;
    if (right > innerWidth) Object.assign(submenu.style, { left: "auto", right: "100%" });
  }
}

/**
 * Creates the side menu's button for the settings. A mod cannot add a tab to the DM settings.
 * @param {Shim} shim
 */
export function createSettingsButton(shim) {
  const button = Object.assign(document.createElement("button"), { textContent: strings.product });
  button.addEventListener("click", () => shim.openSettings());
  return {
    show() {
      const last = document.querySelector("#menu > div > button:last-of-type");
      if (!last || button.isConnected) return;
      // The host's styles are scoped by attributes, so the button copies those of its neighbour.
      for (const { name, value } of last.attributes) button.setAttribute(name, value);
      last.before(button);
    },
    hide: () => button.remove(),
  };
}
