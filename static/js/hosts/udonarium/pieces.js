// Udonarium's characters ("pieces") as tokens. The host renews its identifiers whenever it loads a save, so each
// token's lasting id is stored in a data node of the character.
/** @import { HostToken } from "../../shim/host" */
/** @import { Point } from "../../shim/protocol" */
/** @import { HostObject, Internals } from "./internals.js" */
/** @import { Terrains } from "./terrains.js" */
import { randomId } from "../../shim/random-id.js";
import { SAMPLES } from "../samples.js";
import { PIXELS_PER_CELL } from "./geometry.js";
import { chooseTokenId } from "./stored-values.js";
import { elevationOf } from "./terrains.js";

export const ID_NODE = "engagement-zones-id";
// Loading a file renews the identifiers, so a node with this prefix was made after its character was loaded.
const OWN_NODE_PREFIX = "ez-";
const MAX_ID_LENGTH = 200;

export class Pieces {
  #internals;
  /** @type {Map<string, HostObject> | null} */
  #cachedById = null;
  /** @type {WeakMap<HostObject, { id: string, copyOf?: string }>} */
  #ids = new WeakMap();
  /** The ids that characters on this page have had, including deleted ones. @type {Set<string>} */
  #seenIds = new Set();

  /** @param {Internals} internals */
  constructor(internals) {
    this.#internals = internals;
  }

  /** Call it whenever a character or its id may have been added or removed. */
  clearCache() {
    this.#cachedById = null;
  }

  /** Every character by its token id, whether it is on the table or not. */
  get byId() {
    this.#cachedById ??= this.#assignIds();
    return this.#cachedById;
  }

  #assignIds() {
    /** @type {Map<string, HostObject>} */
    const byId = new Map();
    const characters = this.#internals.objectsOf("character");
    // Those with a stored id go first, so that they keep it.
    for (const piece of new Set([...characters.filter(idNode), ...characters])) {
      const storedId = String(idNode(piece)?.value ?? "").slice(0, MAX_ID_LENGTH);
      const id = chooseTokenId(storedId, piece.identifier, byId);
      const isCopy = storedId && storedId !== id;
      byId.set(id, piece);
      this.#seenIds.add(id);
      this.#ids.set(piece, { id, copyOf: isCopy ? storedId : this.#ids.get(piece)?.copyOf });
    }
    return byId;
  }

  /** @param {HostObject} piece */
  idOf(piece) {
    this.#cachedById ??= this.#assignIds();
    return this.#ids.get(piece)?.id ?? null;
  }

  /**
   * Returns the character with this id, unless it is in an inventory or the graveyard.
   * @param {string} id
   */
  onTable(id) {
    const piece = this.byId.get(id);
    return piece?.location.name === "table" ? piece : null;
  }

  /**
   * Whether this page has seen the character deleted, or has it somewhere other than on the table.
   * @param {string} id
   */
  isRemoved(id) {
    return !this.onTable(id) && this.#seenIds.has(id);
  }

  /** Makes the characters that were deleted so far count as never seen. */
  forgetDeletions() {
    this.#seenIds.clear();
    this.clearCache();
  }

  /** @param {HostObject} piece @returns {Point} */
  static centre({ location, size }) {
    return [Number(location.x) / PIXELS_PER_CELL + size / 2, Number(location.y) / PIXELS_PER_CELL + size / 2];
  }

  /** @param {(piece: HostObject) => Pick<HostToken, "facts" | "placedBy">} describe @returns {HostToken[]} */
  tokens(describe) {
    return [...this.byId]
      .filter(([id, piece]) => this.onTable(id) && piece.rootDataElement)
      .map(([id, piece]) => ({
        id,
        at: Pieces.centre(piece),
        name: String(piece.name),
        size: piece.size,
        elevation: elevationOf(piece),
        sheet: leaves(piece.detailDataElement).map((field) => [
          String(field.name ?? ""),
          // A resource's `value` is its maximum.
          (field.type === "numberResource" ? field.currentValue : field.value) ?? "",
        ]),
        buffs: (piece.buffDataElement?.children[0]?.children ?? []).map((/** @type {HostObject} */ buff) =>
          String(buff.name),
        ),
        palette: String(piece.chatPalette?.value ?? ""),
        start: SAMPLES[id]?.start,
        copyOf: this.#ids.get(piece)?.copyOf,
        ...describe(piece),
      }));
  }

  /** Stores each character's id, and gives the starting pieces the sheet fields that the rules read. */
  writeMissingNodes() {
    for (const [id, piece] of this.byId) {
      const node = idNode(piece);
      if (node) {
        if (node.value !== id) node.value = id;
      } else if (piece.rootDataElement) {
        this.#appendNode(piece.rootDataElement, ID_NODE, id);
        this.#addSampleFields(id, piece);
      }
    }
  }

  /** @param {string} id @param {HostObject} piece */
  #addSampleFields(id, piece) {
    const existing = leaves(piece.detailDataElement).map((field) => field.name);
    const missing = Object.entries(SAMPLES[id]?.sheet ?? {}).filter(([name]) => !existing.includes(name));
    if (!missing.length || !piece.detailDataElement) return;
    const group = this.#appendNode(piece.detailDataElement, "交戦エリア", "");
    for (const [name, value] of missing) this.#appendNode(group, name, value);
  }

  /** @param {HostObject} parent @param {string} name @param {string | number} value */
  #appendNode(parent, name, value) {
    // Not random, so that two peers who each add the node before they meet end up with one.
    const identifier = `${OWN_NODE_PREFIX}${name}-${parent.identifier}`;
    let node = this.#internals.createNode(name, value, identifier);
    // The host's store refuses an identifier that was once deleted.
    if (this.#internals.objects.get(identifier) !== node) {
      node = this.#internals.createNode(name, value, OWN_NODE_PREFIX + randomId());
    }
    parent.appendChild(node);
    return node;
  }

  /**
   * Moves a character, and sets it on top of any terrain there.
   * @param {HostObject} piece @param {Point} at @param {Terrains} terrains
   */
  place(piece, at, terrains) {
    const { table } = this.#internals;
    // The host does not redraw a selected piece that code has moved.
    table.selectionService?.remove(piece);
    piece.location.x = (at[0] - piece.size / 2) * PIXELS_PER_CELL;
    piece.location.y = (at[1] - piece.size / 2) * PIXELS_PER_CELL;
    piece.posZ = terrains.groundHeight(at, piece.posZ / PIXELS_PER_CELL) * PIXELS_PER_CELL;
    piece.update();
  }
}

/** An id from a file counts, even if it has arrived after a new one was written. @param {HostObject} piece */
function idNode(piece) {
  const children = /** @type {HostObject[]} */ (piece.rootDataElement?.children ?? []);
  const nodes = children.filter((child) => child.name === ID_NODE);
  return nodes.find((node) => !node.identifier.startsWith(OWN_NODE_PREFIX)) ?? nodes.at(0);
}

/** @param {HostObject | null} node @returns {HostObject[]} */
function leaves(node) {
  return (node?.children ?? []).flatMap((/** @type {HostObject} */ child) =>
    child.children.length ? leaves(child) : [child],
  );
}
