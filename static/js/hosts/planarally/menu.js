/** @import { Shim } from "../../shim/host" */
/** @import { Entry, Point } from "../../shim/protocol" */
/** @import { Board, Piece } from "./board.js" */
/** @import { Native } from "./seams.js" */
import { nextTick, shallowRef } from "vue";
import { safely } from "../../shim/safely.js";
import { isJapanese, words } from "../../shim/words.js";

const BENEATH = isJapanese ? "重なっているコマ" : "Tokens underneath";
const WAITING = [{ title: "…", action: () => false }];

/**
 * Adds our entries to a token's context menu.
 * @param {Board} board @param {Shim} shim
 */
export function extendMenu(board, shim) {
  /** The host builds its menu at once, even while closed, so it gets only what is here already. */
  const opened = shallowRef(/** @type {{ token: string, at: Point, entries: Entry[] | null } | null} */ (null));
  /** @type {Map<string, string>} */
  const reasons = new Map();

  /** @param {Piece | undefined} piece @param {Point} at */
  async function open(piece, at) {
    // The host opens a menu even on a token in the fog.
    const asked = piece && shim.known(piece.id) ? { token: piece.id, at, entries: null } : null;
    opened.value = asked;
    if (!asked) return;
    const entries = await shim.menu(asked.token);
    if (opened.value !== asked) return;
    opened.value = { ...asked, entries };
    await nextTick();
    dress(reasons);
  }

  /** Runs between separators become the host's groups. @param {Entry[]} entries @returns {Native[]} */
  function sections(entries) {
    /** @type {Native[][]} */
    const groups = [[]];
    for (const entry of entries) {
      const title = entry.checked === undefined ? entry.label : `${entry.checked ? "☑" : "☐"} ${entry.label}`;
      if (entry.why) reasons.set(title, entry.why);
      const action = () => {
        shim.choose(entry);
        return true;
      };
      if (entry.separator) groups.push([]);
      else groups.at(-1)?.push(entry.entries ? { title, subitems: sections(entry.entries) } : { title, action });
    }
    return groups;
  }

  /** A captive or a rider lies exactly under its carrier, where no click reaches it. @param {string} token @param {Point} at */
  function beneath(token, at) {
    const others = board.stackAt(at).filter((piece) => piece.id !== token && shim.known(piece.id));
    const subitems = others.map((piece) => ({
      title: board.properties(piece).name + (shim.known(piece.id)?.suffix ?? ""),
      action: safely(() => {
        board.select(piece);
        open(piece, at);
        return false;
      }),
    }));
    return subitems.length ? [{ title: BENEATH, subitems }] : [];
  }

  const build = safely((/** @type {number} */ focus) => {
    const [menu, titles] = [opened.value, shim.menuTitles()];
    if (!menu || !titles.length || board.pieces.get(menu.token)?.shape.id !== focus) return [];
    reasons.clear();
    const ours = titles.map((title, index) => {
      const entries = menu.entries?.[index]?.entries;
      return { title, subitems: entries ? sections(entries) : WAITING };
    });
    return [...ours, ...beneath(menu.token, menu.at)];
  });
  board.seams.state.ui.mutableReactive.shapeContextMenuEntries.push((/** @type {number} */ id) => build(id) ?? []);

  // Ahead of the host, which measures its menu only once.
  const clicked = safely((/** @type {MouseEvent} */ event) => {
    if (event.button !== 2 || !(event.target instanceof HTMLCanvasElement)) return;
    const at = board.toTable(event.clientX, event.clientY);
    return open(board.stackAt(at)[0], at);
  });
  addEventListener("mouseup", clicked, true);
  addEventListener(
    "mouseover",
    safely((event) => event.target instanceof Element && event.target.closest(".ContextMenu") && dress(reasons)),
  );
}

/** Shows each disabled entry's reason under it, and keeps open submenus on the screen. @param {Map<string, string>} reasons */
function dress(reasons) {
  for (const label of document.querySelectorAll(".ContextMenu li li > span")) {
    const why = reasons.get(label.textContent ?? "");
    if (why) label.setAttribute("data-ez-why", why);
    else label.removeAttribute("data-ez-why");
  }
  for (const submenu of document.querySelectorAll(".ContextMenu li:hover > ul")) {
    if (!(submenu instanceof HTMLElement)) continue;
    Object.assign(submenu.style, { top: "", left: "", right: "" });
    const { top, right, bottom } = submenu.getBoundingClientRect();
    if (bottom > innerHeight) submenu.style.top = `${-Math.min(bottom - innerHeight, top)}px`;
    if (right > innerWidth) Object.assign(submenu.style, { left: "auto", right: "100%" });
  }
}

/** The DM settings take no more tabs, so ours open from the side menu. @param {Shim} shim */
export function settingsButton(shim) {
  const button = Object.assign(document.createElement("button"), { textContent: words.product });
  button.addEventListener("click", () => shim.openSettings());
  return {
    show() {
      const last = document.querySelector("#menu > div > button:last-of-type");
      if (!last || button.isConnected) return;
      // The host's styles are scoped by attributes.
      for (const { name, value } of last.attributes) button.setAttribute(name, value);
      last.before(button);
    },
    hide: () => button.remove(),
  };
}
