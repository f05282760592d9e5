/** @import { Native, Seams } from "./seams.js" */
import { safely } from "../../shim/safely.js";

const QUIET_MS = 500;
// How long a room may send nothing before we take it that nothing more will come.
const PATIENCE_MS = 15_000;

/** Knows when the table is only half there: while a save loads, and while a joined room's objects arrive. */
export class Arrivals {
  isSettled = true;
  #loadedHere = false;
  /** The versions that the joined room listed and we lack. Null until its list comes. @type {Map<string, number> | null} */
  #awaited = new Map();
  #timer = 0;

  /** @param {Seams} seams @param {(loadedHere: boolean) => void} onSettled */
  constructor(seams, onSettled) {
    this.seams = seams;
    this.onSettled = onSettled;
    seams.on(
      "XML_LOADED",
      (event) => {
        if (event.data.xmlElement?.tagName !== "room") return;
        this.#loadedHere = true;
        this.#stir();
      },
      10,
    );
    seams.on("SYNCHRONIZE_GAME_OBJECT", (event) => {
      if (this.isSettled || event.isSendFromSelf) return;
      this.#awaited ??= new Map();
      for (const { identifier, version } of event.data) {
        if (!(seams.objects.get(identifier)?.version >= version)) this.#awaited.set(identifier, version);
      }
      this.#stir();
    });
  }

  /** The lobby listens under a bare array while it joins a room, and not when it creates one. */
  get isJoining() {
    return this.seams.components.some(Array.isArray);
  }

  /** @param {boolean} joining */
  opened(joining) {
    this.#awaited = joining ? null : new Map();
    if (joining || !this.isSettled) this.#stir();
  }

  /** @param {Native} event an object's update or deletion @param {boolean} isNew */
  heard({ eventName, data }, isNew) {
    const deleted = eventName === "DELETE_GAME_OBJECT";
    // Another peer's load starts with the deletion of every table.
    const isLoad = deleted && data.aliasName === "game-table";
    if (isLoad || (!this.isSettled && (this.#awaited?.delete(data.identifier) || isNew || deleted))) this.#stir();
  }

  #stir() {
    this.isSettled = false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(
      safely(() => {
        const here = this.#loadedHere;
        [this.isSettled, this.#loadedHere, this.#awaited] = [true, false, new Map()];
        this.onSettled(here);
      }),
      this.#awaited?.size === 0 ? QUIET_MS : PATIENCE_MS,
    );
  }
}
