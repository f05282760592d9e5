// Shows the fight to peers who run no shim, as locked terrains that have only a floor. A mask would have a border and a
// lock icon, and the forks' range objects have no text.
/** @import { Mirror } from "../../shim/protocol" */
/** @import { HostObject, Internals } from "./internals.js" */
/** @import { Tile } from "./mirror-images.js" */
/** @import { Terrains } from "./terrains.js" */
import { strings } from "../../shim/strings.js";
import { PIXELS_PER_CELL } from "./geometry.js";
import { imageUrl, tilesOf } from "./mirror-images.js";

// A copy of the terrain, and a save file, keep this attribute.
const KEY_ATTRIBUTE = "engagementZonesMirror";
const IMAGE_PREFIX = "engagement-zones ";
const FLOOR_ONLY = 1;
// Of these, a host has only some.
const SETTINGS = { isLocked: true, mode: FLOOR_ONLY, isSlope: false, isDropShadow: false, isGrid: false };

/** The key of one of these terrains, or "" for any other object. @param {HostObject} object */
export const mirrorKeyOf = (object) =>
  object.aliasName === "terrain" ? String(object.getAttribute(KEY_ATTRIBUTE)) : "";

export class MirrorTerrains {
  #internals;
  #ground;
  /** The images that this page has sent. The host passes them on to later peers. @type {Set<string>} */
  #images = new Set();
  /** The identifiers of the terrains and of their data nodes, as of the last `show`. @type {Set<string>} */
  #watched = new Set();

  /**
   * @param {Internals} internals @param {Terrains} ground
   * @param {() => void} onChanged a peer has changed or added one of the terrains
   */
  constructor(internals, ground, onChanged) {
    this.#ground = ground;
    this.#internals = internals;
    this.#keepOffThisPage();
    for (const name of ["UPDATE_GAME_OBJECT", "DELETE_GAME_OBJECT"]) {
      internals.on(name, ({ data, isSendFromSelf }) => {
        if (isSendFromSelf) return;
        const object = internals.objects.get(data.identifier);
        if (this.#watched.has(data.identifier) || (object && mirrorKeyOf(object))) onChanged();
      });
    }
  }

  /** Leaves the terrains out of what this page draws and saves. */
  #keepOffThisPage() {
    const { table, tableSelecter, ngZone } = this.#internals;
    const isOthers = (/** @type {HostObject} */ object) => !mirrorKeyOf(object);
    const componentPrototype = Object.getPrototypeOf(table);
    Object.defineProperty(table, "terrains", {
      get: () => Reflect.get(componentPrototype, "terrains", table).filter(isOthers),
    });
    ngZone.run(() => {});
    const tablePrototype = Object.getPrototypeOf(tableSelecter.viewTable ?? {});
    const { innerXml } = tablePrototype;
    if (!innerXml) return;
    tablePrototype.innerXml = function () {
      return innerXml.call(Object.create(this, { children: { value: this.children.filter(isOthers) } }));
    };
  }

  /** @param {Mirror} mirror */
  show(mirror) {
    const internals = this.#internals;
    const unused = new Set(internals.objectsOf("terrain").filter(mirrorKeyOf));
    const tiles = internals.tableSelecter.viewTable ? tilesOf(mirror) : [];
    this.#watched.clear();
    this.#shareImages(tiles);
    const byKey = new Map([...unused].filter(isWhole).map((terrain) => [mirrorKeyOf(terrain), terrain]));
    for (const tile of tiles) {
      const terrain = byKey.get(tile.key) ?? this.#create(tile.key);
      unused.delete(terrain);
      this.#putRight(terrain, tile);
      this.#watch(terrain);
    }
    for (const terrain of unused) terrain.destroy();
  }

  /** @param {Tile[]} tiles */
  #shareImages(tiles) {
    const updateImages = [];
    for (const tile of tiles) {
      const identifier = IMAGE_PREFIX + tile.name;
      if (this.#images.has(identifier)) continue;
      this.#images.add(identifier);
      const thumbnail = { blob: null, type: "", url: "" };
      updateImages.push({ identifier, name: identifier, blob: null, type: "", url: imageUrl(tile), thumbnail });
    }
    if (updateImages.length) this.#internals.bus.call("UPDATE_FILE_RESOURE", { updateImages });
  }

  /** @param {string} key @returns {HostObject} */
  #create(key) {
    const terrain = this.#internals.table.tabletopActionService.createTerrain({ x: 0, y: 0, z: 0 });
    terrain.setAttribute(KEY_ATTRIBUTE, key);
    return terrain;
  }

  /** Writes only what differs, because each write is sent to every peer. @param {HostObject} terrain @param {Tile} tile */
  #putRight(terrain, tile) {
    const { tableSelecter } = this.#internals;
    if (terrain.parent !== tableSelecter.viewTable) tableSelecter.viewTable.appendChild(terrain);
    const posZ = this.#ground.groundHeight(tile.at) * PIXELS_PER_CELL + tile.lift;
    for (const [name, value] of Object.entries({ ...SETTINGS, rotate: tile.rotate, posZ })) {
      if (name in terrain && terrain[name] !== value) terrain[name] = value;
    }
    const x = Math.round(tile.at[0] * PIXELS_PER_CELL - tile.width / 2);
    const y = Math.round(tile.at[1] * PIXELS_PER_CELL - tile.depth / 2);
    const { location } = terrain;
    if (location.name !== "table" || location.x !== x || location.y !== y) terrain.location = { name: "table", x, y };
    const values = {
      name: strings.product,
      width: tile.width / PIXELS_PER_CELL,
      depth: tile.depth / PIXELS_PER_CELL,
      height: 0,
      altitude: 0,
      floor: IMAGE_PREFIX + tile.name,
    };
    for (const [name, value] of Object.entries(values)) {
      const node = nodeOf(terrain, name);
      if (node && node.value !== value) node.value = value;
    }
  }

  /** @param {HostObject} object */
  #watch(object) {
    this.#watched.add(object.identifier);
    for (const child of object.children) this.#watch(child);
  }
}

/** @param {HostObject} terrain @param {string} name @returns {HostObject | undefined} */
function nodeOf(terrain, name) {
  return terrain.rootDataElement?.getFirstElementByName(name);
}

/** A copy that is still arriving is not. @param {HostObject} terrain */
function isWhole(terrain) {
  return ["width", "depth", "height", "floor"].every((name) => nodeOf(terrain, name));
}
