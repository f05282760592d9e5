/** @import { Mark } from "../../shim/host" */
/** @import { Native, Seams } from "./seams.js" */
import { isMark, randomId } from "../../shim/identity.js";

export const MARK_NODE = "engagement-zones-room";
export const SAVE_NODE = "engagement-zones-save";

/**
 * What we keep in the host's shared data.
 *
 * The mark is a node with no parent: peers get it, saves do not. It is stamped with the host's room, because a page
 * that joins a room brings all its own objects along, its old marks included.
 *
 * The save blob is a child of a table, under an identifier that names our room. Loading renews identifiers, so a
 * blob under any other has come from a file.
 */
export class Keepsakes {
  #page = randomId();
  #hostRoom = "";
  #hasBeenInRoom = false;

  /** @param {Seams} seams @param {string} peerId */
  constructor(seams, peerId) {
    this.seams = seams;
    this.openedAs(peerId);
  }

  /** A peer id holds its room's id and name. @param {string} peerId @returns {boolean} whether the room changed */
  openedAs(peerId) {
    const was = this.#hostRoom;
    this.#hostRoom = /^\w{6}(\w{3}\w*)-/.exec(peerId)?.[1] ?? "";
    this.#hasBeenInRoom ||= this.#hostRoom !== "";
    return was !== this.#hostRoom;
  }

  /** @param {string} name */
  #nodes(name) {
    return this.seams.all("data").filter((node) => node.name === name);
  }

  /** @returns {Mark | null} */
  mark() {
    const marks = this.#nodes(MARK_NODE)
      .map(readMark)
      .filter((mark) => mark?.hostRoom === this.#hostRoom)
      .filter((mark) => this.#hostRoom || !this.#hasBeenInRoom || mark.page === this.#page);
    const standing = marks.filter((mark) => !marks.some((other) => other.replaces === mark.room));
    const [first] = standing.sort((a, b) => a.made - b.made || a.room.localeCompare(b.room));
    return first ?? null;
  }

  /** @param {Mark} mark */
  publish(mark) {
    this.seams.node(MARK_NODE, JSON.stringify({ ...mark, hostRoom: this.#hostRoom, page: this.#page }), randomId());
  }

  /** @param {Mark} mark */
  loadedSave(mark) {
    const nodes = this.#nodes(SAVE_NODE).filter((node) => node.parent);
    if (nodes.some((node) => roomOf(node) === mark.room)) return null;
    const loaded = nodes.find((node) => roomOf(node) === null) ?? nodes.find((node) => roomOf(node) === mark.replaces);
    return loaded ? String(loaded.value) : null;
  }

  /** @param {Mark} mark @param {string} save */
  keepSave(mark, save) {
    const nodes = this.#nodes(SAVE_NODE);
    const ours = nodes.find((node) => roomOf(node) === mark.room && node.parent);
    if (!ours)
      this.seams.selecter.viewTable?.appendChild(this.seams.node(SAVE_NODE, save, `ez.${mark.room}.${randomId()}`));
    else if (ours.value !== save) ours.value = save;
    for (const node of nodes) if (node !== ours) node.destroy();
  }
}

/** @param {Native} node */
function roomOf(node) {
  return /^ez\.(.+)\./.exec(node.identifier)?.[1] ?? null;
}

/** @param {Native} node */
function readMark(node) {
  try {
    const mark = JSON.parse(node.value);
    return isMark(mark) ? mark : null;
  } catch {
    return null;
  }
}
