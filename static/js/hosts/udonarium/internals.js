// Finds the private objects of a running Udonarium. It exports nothing and its class names are minified, so each
// object is recognised by its properties.
import { safely } from "../../shim/errors.js";

/**
 * An object, component or service of the host's, which has no types to import.
 * @typedef {Record<string, any>} HostObject
 */

/**
 * Returns the maps that `work` reads. `Map.prototype` is patched only while it runs.
 * @param {() => void} work
 */
function mapsReadBy(work) {
  /** @type {Set<Map<any, any>>} */
  const maps = new Set();
  const prototype = /** @type {HostObject} */ (Map.prototype);
  const originals = ["get", "has", "values"].map((name) => /** @type {const} */ ([name, prototype[name]]));
  for (const [name, original] of originals) {
    /** @this {Map<unknown, unknown>} @param {unknown} key */
    prototype[name] = function (key) {
      maps.add(this);
      return original.call(this, key);
    };
  }
  try {
    work();
  } finally {
    for (const [name, original] of originals) prototype[name] = original;
  }
  return [...maps];
}

/** @param {unknown} object @param {string[]} names */
const hasAll = (object, ...names) =>
  typeof object === "object" && object !== null && names.every((name) => name in object);

/**
 * Angular keeps its renderer factory in the array that describes a view: directly, or from version 16 in an object.
 * @param {HostObject} viewContainer
 */
function findRendererFactory(viewContainer) {
  const slots = Object.values(viewContainer).filter(Array.isArray).flat();
  return slots.map((slot) => slot?.rendererFactory ?? slot).find((each) => hasAll(each, "createRenderer"));
}

export class Internals {
  /** Throws if anything that the adapter needs is missing. It changes nothing in the host. */
  constructor() {
    /** @type {HostObject} */
    this.ngZone = /** @type {HostObject} */ (window).getAllAngularTestabilities()[0]._ngZone;
    // Change detection reads the object store.
    const objects = mapsReadBy(() => this.ngZone.run(() => {})).find((map) => map.has("TableSelecter"));
    if (!objects) throw new Error("The object store was not found.");
    /** @type {Map<string, HostObject>} */
    this.objects = objects;
    /** @type {HostObject} */
    this.tableSelecter = objects.get("TableSelecter");
    // This unregisters an unknown key from the event bus, which removes nothing but reads the bus's maps.
    const busMaps = mapsReadBy(() => this.tableSelecter.onStoreRemoved.call({}));
    /** @type {HostObject} */
    this.bus = busMaps.flatMap((map) => [...map.values()].flat()).find((each) => hasAll(each, "subject"))?.subject;
    /** @type {HostObject} */
    this.table = this.#findComponent("gridCanvas", "gameTable", "contextMenuService", "coordinateService");
    /** @type {HostObject} */
    this.app = this.#findComponent("saveDataService", "chatMessageService");
    /** @type {HTMLElement} */
    this.tableElement = this.table.gameObjects.nativeElement;
    const anyNode = [...objects.values()].find((object) => object.aliasName === "data");
    /** @type {HostObject} */
    this.DataElement = anyNode?.constructor ?? {};
    /** @type {HostObject} */
    this.rendererFactory = findRendererFactory(this.app.modalLayerViewContainerRef);
    const { coordinateService, contextMenuService } = this.table;
    const needed = [
      ...["register", "registerListener", "call", "trigger"].map((name) => this.bus[name]),
      ...["convertToLocal", "convertToGlobal", "convertLocalToLocal"].map((name) => coordinateService[name]),
      contextMenuService.open,
      this.app.chatMessageService.sendMessage,
      this.DataElement.create,
      this.rendererFactory?.createRenderer,
    ];
    if (needed.some((method) => typeof method !== "function")) throw new Error("A function of the host's is missing.");
  }

  /** The live components. Each is the key of its listeners on the event bus. */
  get components() {
    return /** @type {HostObject[]} */ ([...this.bus.listenerMap.values()].flat().map((listener) => listener.key));
  }

  /** @param {string[]} names */
  #findComponent(...names) {
    const found = this.components.find((key) => hasAll(key, ...names));
    if (!found) throw new Error(`No component has ${names.join(", ")}.`);
    return found;
  }

  /**
   * Whether a component is the directive that makes an object draggable.
   * @param {unknown} component
   */
  static isMovable(component) {
    return hasAll(component, "snapToGrid", "tabletopObject");
  }

  /**
   * Returns all the shared objects of one type.
   * @param {string} alias such as "character" or "data"
   */
  objectsOf(alias) {
    return [...this.objects.values()].filter((object) => object.aliasName === alias);
  }

  /**
   * Listens to the event bus, and returns the function that unsubscribes. By default the listener runs after the host
   * has applied the event, which it does at priority 1000.
   * @param {string} name @param {(event: HostObject) => unknown} listener
   */
  on(name, listener, priority = -10) {
    const key = {};
    this.bus.register(key).on(name, priority, safely(listener));
    return () => this.bus.unregister(key);
  }

  /**
   * Creates a plain data node. Peers without the shim keep and save it, and do not show it.
   * @param {string} name @param {string | number} value @param {string} identifier
   * @returns {HostObject}
   */
  createNode(name, value, identifier) {
    return this.DataElement.create(name, value, {}, identifier);
  }
}
