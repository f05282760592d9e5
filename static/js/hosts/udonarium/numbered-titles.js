// Shows a namesake's number in the titles of its panels and context menus. The host builds those once, outside its
// templates, so they have the name as typed.
/** @import { HostObject, Internals } from "./internals.js" */
import { safely } from "../../shim/errors.js";

export class NumberedTitles {
  /** The components that fill the open panels. @type {Set<HostObject>} */
  panels = new Set();
  #suffixOf;
  /** The numbered character whose name the running code has last read. @type {{ piece: HostObject, name: string } | null} */
  #lastRead = null;

  /** @param {Internals} internals @param {(piece: HostObject) => string} suffixOf */
  constructor(internals, suffixOf) {
    this.#suffixOf = suffixOf;
    const trackPanel = safely((/** @type {HostObject} */ component) => this.#trackPanel(component));
    // The bookmark starts the shim on a page that may have panels open.
    for (const component of internals.components) trackPanel(component);
    const panelService = Object.getPrototypeOf(internals.app.panelService);
    const { open: openPanel } = panelService;
    /** @param {unknown[]} args */
    panelService.open = function (...args) {
      const component = openPanel.apply(this, args);
      trackPanel(component);
      return component;
    };

    const menuService = Object.getPrototypeOf(internals.table.contextMenuService);
    const { open: openMenu } = menuService;
    const menuTitle = (/** @type {unknown} */ title) => this.#menuTitle(title);
    /** @param {unknown} position @param {unknown} actions @param {unknown} title @param {unknown[]} rest */
    menuService.open = function (position, actions, title, ...rest) {
      return openMenu.call(this, position, actions, menuTitle(title), ...rest);
    };
  }

  /**
   * Call it when the host's code reads a numbered character's name. The host does not say whose menu it opens, but it
   * reads the title from the character just before.
   * @param {HostObject} piece @param {string} name
   */
  nameRead(piece, name) {
    if (!this.#lastRead) {
      queueMicrotask(() => {
        this.#lastRead = null;
      });
    }
    this.#lastRead = { piece, name };
  }

  /** @param {unknown} title */
  #menuTitle(title) {
    const read = this.#lastRead;
    return read && title === read.name ? read.name + this.#suffixOf(read.piece) : title;
  }

  /** @param {HostObject} component */
  #trackPanel(component) {
    const service = component?.panelService;
    // A panel's inner components share its service.
    if (!service?.panelComponentRef || Object.getOwnPropertyDescriptor(service, "title")?.get) return;
    this.panels.add(component);
    service.panelComponentRef.onDestroy(() => this.panels.delete(component));

    let { title } = service;
    /** The text around the name. It is kept, because the host leaves the old name in a title. @type {[string, string] | null} */
    let around = null;
    const numberedTitle = safely(() => {
      const piece = component.character ?? component.tabletopObject;
      if (piece?.aliasName !== "character") return title;
      const name = String(piece.name.valueOf());
      around ??= splitAtName(title, name);
      const suffix = this.#suffixOf(piece);
      return around && suffix ? around.join(name + suffix) : title;
    });
    Object.defineProperty(service, "title", {
      get: () => numberedTitle() ?? title,
      set(text) {
        title = text;
        around = null;
      },
    });
  }
}

/**
 * Returns what is before and after the name, in a title such as "キャラクターシート - name" or "name のリモコン".
 * @param {string} title @param {string} name
 * @returns {[string, string] | null}
 */
function splitAtName(title, name) {
  if (!name) return null;
  if (title.endsWith(` - ${name}`)) return [title.slice(0, -name.length), ""];
  return title.startsWith(name) ? ["", title.slice(name.length)] : null;
}
