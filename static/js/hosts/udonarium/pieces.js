/** @import { HostToken } from "../../shim/host" */
/** @import { Point } from "../../shim/protocol" */
/** @import { Native, Seams } from "./seams.js" */
import { randomId } from "../../shim/identity.js";
import { SAMPLES } from "../samples.js";

export const CELL = 50;
export const ID_NODE = "engagement-zones-id";

/** Udonarium's characters as tokens. It renews its identifiers on loading, so ours are kept in a child node. */
export class Pieces {
  /** @type {Map<string, Native> | null} */
  #byId = null;
  /** @type {WeakMap<Native, { id: string, copyOf?: string }>} */
  #ids = new WeakMap();

  /** @param {Seams} seams */
  constructor(seams) {
    this.seams = seams;
  }

  forget() {
    this.#byId = null;
  }

  /** Every character, on the floor or not. A copy carries its original's id, and every peer renames it alike. */
  get byId() {
    if (this.#byId) return this.#byId;
    const byId = new Map();
    const characters = this.seams.all("character");
    const named = characters.filter(idNode);
    for (const piece of new Set([...named, ...characters])) {
      const kept = String(idNode(piece)?.value ?? "").slice(0, 200);
      let id = kept && !byId.has(kept) ? kept : piece.identifier;
      while (byId.has(id)) id += "+";
      byId.set(id, piece);
      this.#ids.set(piece, { id, copyOf: kept && kept !== id ? kept : this.#ids.get(piece)?.copyOf });
    }
    this.#byId = byId;
    return byId;
  }

  /** @param {Native} piece */
  idOf(piece) {
    return (this.byId && this.#ids.get(piece)?.id) ?? null;
  }

  /** @param {string} id */
  onFloor(id) {
    const piece = this.byId.get(id);
    return piece?.location.name === "table" ? piece : null;
  }

  /** @param {Native} piece @returns {Point} */
  static middle(piece) {
    return [Number(piece.location.x) / CELL + piece.size / 2, Number(piece.location.y) / CELL + piece.size / 2];
  }

  /** @param {(piece: Native) => HostToken["facts"]} facts @returns {HostToken[]} */
  tokens(facts) {
    return [...this.byId]
      .filter(([id, piece]) => this.onFloor(id) && piece.rootDataElement)
      .map(([id, piece]) => ({
        id,
        at: Pieces.middle(piece),
        name: String(piece.name),
        size: piece.size,
        sheet: leaves(piece.detailDataElement).map((field) => [
          String(field.name ?? ""),
          // A resource's text is its maximum.
          (field.type === "numberResource" ? field.currentValue : field.value) ?? "",
        ]),
        buffs: (piece.buffDataElement?.children[0]?.children ?? []).map((/** @type {Native} */ buff) =>
          String(buff.name),
        ),
        start: SAMPLES[id]?.start,
        copyOf: this.#ids.get(piece)?.copyOf,
        facts: facts(piece),
      }));
  }

  /** Writes the ids down, and gives the starting pieces the fields that the rules read. */
  adopt() {
    for (const [id, piece] of this.byId) {
      const node = idNode(piece);
      if (node && node.value !== id) node.value = id;
      if (node || !piece.rootDataElement) continue;
      this.#append(piece.rootDataElement, ID_NODE, id);
      const fields = leaves(piece.detailDataElement).map((field) => field.name);
      const missing = Object.entries(SAMPLES[id]?.sheet ?? {}).filter(([name]) => !fields.includes(name));
      const group =
        missing.length && piece.detailDataElement && this.#append(piece.detailDataElement, "交戦エリア", "");
      for (const [name, value] of group ? missing : []) this.#append(group, name, value);
    }
  }

  /**
   * Two peers who each add the node before they meet make the same one, not two.
   * @param {Native} parent @param {string} name @param {string | number} value
   */
  #append(parent, name, value) {
    const identifier = `ez-${name}-${parent.identifier}`;
    let node = this.seams.node(name, value, identifier);
    // The store does not take an identifier that was once deleted.
    if (this.seams.objects.get(identifier) !== node) node = this.seams.node(name, value, randomId());
    parent.appendChild(node);
    return node;
  }

  /** Moves a picture, onto whatever terrain stands there. @param {Native} piece @param {Point} at */
  place(piece, at) {
    // The host does not redraw a selected piece that code has moved.
    this.seams.table.selectionService?.remove(piece);
    piece.location.x = (at[0] - piece.size / 2) * CELL;
    piece.location.y = (at[1] - piece.size / 2) * CELL;
    const terrains = /** @type {Native[]} */ (this.seams.table.terrains ?? []);
    piece.posZ = Math.max(
      0,
      ...terrains.filter((each) => covers(each, at)).map((each) => each.posZ + each.height * CELL),
    );
    piece.update();
  }
}

/** @param {Native} piece @returns {Native | undefined} */
function idNode(piece) {
  return piece.rootDataElement?.children.find((/** @type {Native} */ child) => child.name === ID_NODE);
}

/** @param {Native | null} node @returns {Native[]} */
function leaves(node) {
  return (node?.children ?? []).flatMap((/** @type {Native} */ child) =>
    child.children.length ? leaves(child) : [child],
  );
}

/** @param {Native} terrain @param {Point} at */
function covers({ location, width, depth, rotate }, at) {
  const [dx, dy] = [at[0] - location.x / CELL - width / 2, at[1] - location.y / CELL - depth / 2];
  const [cos, sin] = [Math.cos((rotate * Math.PI) / 180), Math.sin((rotate * Math.PI) / 180)];
  return Math.abs(dx * cos + dy * sin) < width / 2 && Math.abs(dy * cos - dx * sin) < depth / 2;
}
