// The ways into a running Udonarium. Its classes are minified, so everything is recognised by its shape.
import { safely } from "../../shim/safely.js";

/**
 * An object, component or service of the host's, which has no types to import.
 * @typedef {Record<string, any>} Native
 */

/**
 * The maps that `work` touches. Nothing stays patched.
 * @param {() => void} work
 */
function mapsTouchedBy(work) {
  /** @type {Set<Map<any, any>>} */
  const touched = new Set();
  const prototype = /** @type {Native} */ (Map.prototype);
  const originals = ["get", "has", "values"].map((name) => /** @type {const} */ ([name, prototype[name]]));
  for (const [name, original] of originals) {
    /** @this {Map<unknown, unknown>} @param {unknown} key */
    prototype[name] = function (key) {
      touched.add(this);
      return original.call(this, key);
    };
  }
  try {
    work();
  } finally {
    for (const [name, original] of originals) prototype[name] = original;
  }
  return [...touched];
}

/** @param {unknown} object @param {string[]} names */
const hasAll = (object, ...names) =>
  typeof object === "object" && object !== null && names.every((name) => name in object);

export class Seams {
  /** Throws if any seam is missing, before anything is changed. */
  constructor() {
    /** @type {Native} */
    this.zone = /** @type {Native} */ (window).getAllAngularTestabilities()[0]._ngZone;
    // Change detection reads the object store.
    const objects = mapsTouchedBy(() => this.zone.run(() => {})).find((map) => map.has("TableSelecter"));
    if (!objects) throw new Error("The object store was not found.");
    /** @type {Map<string, Native>} */
    this.objects = objects;
    /** @type {Native} */
    this.selecter = objects.get("TableSelecter");
    // Unregistering a stranger removes nothing, but reads the bus's maps.
    const maps = mapsTouchedBy(() => this.selecter.onStoreRemoved.call({}));
    /** @type {Native} */
    this.bus = maps.flatMap((map) => [...map.values()].flat()).find((each) => hasAll(each, "subject"))?.subject;
    /** @type {Native} */
    this.table = this.#component("gridCanvas", "gameTable", "contextMenuService", "coordinateService");
    /** @type {Native} */
    this.app = this.#component("saveDataService", "chatMessageService");
    /** @type {HTMLElement} */
    this.floor = this.table.gameObjects.nativeElement;
    const sample = [...objects.values()].find((object) => object.aliasName === "data");
    /** @type {Native} */
    this.DataElement = sample?.constructor ?? {};
    const { coordinateService, contextMenuService } = this.table;
    const calls = [
      ...["register", "registerListener", "call", "trigger"].map((name) => this.bus[name]),
      ...["convertToLocal", "convertToGlobal"].map((name) => coordinateService[name]),
      contextMenuService.open,
      this.app.chatMessageService.sendMessage,
      this.DataElement.create,
    ];
    if (calls.some((call) => typeof call !== "function")) throw new Error("A function of the host's is missing.");
  }

  /** The bus's listeners belong to the live components, so it is a directory of them. */
  get components() {
    return /** @type {Native[]} */ ([...this.bus.listenerMap.values()].flat().map((listener) => listener.key));
  }

  /** @param {string[]} names */
  #component(...names) {
    const found = this.components.find((key) => hasAll(key, ...names));
    if (!found) throw new Error(`No component has ${names.join(", ")}.`);
    return found;
  }

  /** @param {unknown} key */
  static isMovable(key) {
    return hasAll(key, "snapToGrid", "tabletopObject");
  }

  /** @param {string} alias */
  all(alias) {
    return [...this.objects.values()].filter((object) => object.aliasName === alias);
  }

  /**
   * By default after the host has applied the event, which it does at priority 1000.
   * @param {string} name @param {(event: Native) => unknown} listener
   */
  on(name, listener, priority = -10) {
    const key = {};
    this.bus.register(key).on(name, priority, safely(listener));
    return () => this.bus.unregister(key);
  }

  /**
   * A plain data node: peers without the shim keep and save it, and show it nowhere.
   * @param {string} name @param {string | number} value @param {string} identifier
   * @returns {Native}
   */
  node(name, value, identifier) {
    return this.DataElement.create(name, value, {}, identifier);
  }
}
