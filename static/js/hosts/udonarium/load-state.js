// Tracks whether the table is complete. It is not while a save loads, or while a joined room's objects arrive.
// The host has no event for the end of either, so the table counts as loaded once the objects stop coming.
/** @import { Internals } from "./internals.js" */
import { safely } from "../../shim/errors.js";

const QUIET_MS = 500;
// How long to wait for an object that the room has listed but not sent.
const MISSING_OBJECT_TIMEOUT_MS = 15_000;

export class LoadState {
  isLoaded = true;
  #internals;
  #onLoaded;
  #isFromOwnFile = false;
  /** The objects that the joined room has listed and not sent yet. Null until its list comes. @type {Set<string> | null} */
  #missing = new Set();
  #timer = 0;

  /** @param {Internals} internals @param {(fromOwnFile: boolean) => void} onLoaded */
  constructor(internals, onLoaded) {
    this.#internals = internals;
    this.#onLoaded = onLoaded;
    internals.on(
      "XML_LOADED",
      (event) => {
        if (event.data.xmlElement?.tagName !== "room") return;
        this.#isFromOwnFile = true;
        this.#continueLoading();
      },
      10,
    );
    internals.on("SYNCHRONIZE_GAME_OBJECT", (event) => {
      if (this.isLoaded || event.isSendFromSelf) return;
      this.#missing ??= new Set();
      for (const { identifier, version } of event.data) {
        const isCurrent = internals.objects.get(identifier)?.version >= version;
        if (!isCurrent) this.#missing.add(identifier);
      }
      this.#continueLoading();
    });
  }

  /** While the lobby joins a room, and not while it creates one, it has a listener whose key is a bare array. */
  get isJoining() {
    return this.#internals.components.some(Array.isArray);
  }

  /** @param {boolean} isJoining */
  networkOpened(isJoining) {
    this.#missing = isJoining ? null : new Set();
    if (isJoining || !this.isLoaded) this.#continueLoading();
  }

  /** @param {string} identifier @param {boolean} isNew */
  objectUpdated(identifier, isNew) {
    if (this.isLoaded) return;
    const wasMissing = this.#missing?.delete(identifier);
    if (wasMissing || isNew) this.#continueLoading();
  }

  /** @param {string} identifier @param {string} alias */
  objectDeleted(identifier, alias) {
    // When another peer loads a save, the first sign is that the tables are deleted.
    if (alias === "game-table") this.#continueLoading();
    else this.objectUpdated(identifier, true);
  }

  #continueLoading() {
    this.isLoaded = false;
    clearTimeout(this.#timer);
    const finish = safely(() => this.#finishLoading());
    this.#timer = setTimeout(finish, this.#missing?.size === 0 ? QUIET_MS : MISSING_OBJECT_TIMEOUT_MS);
  }

  #finishLoading() {
    const fromOwnFile = this.#isFromOwnFile;
    this.isLoaded = true;
    this.#isFromOwnFile = false;
    this.#missing = new Set();
    this.#onLoaded(fromOwnFile);
  }
}
