/** @import { Shim } from "../../shim/host" */
/** @import { Company } from "./company.js" */
/** @import { Pictures } from "./pictures.js" */
/** @import { Native } from "./seams.js" */
import { afterPause, safely } from "../../shim/safely.js";
import { Pieces } from "./pieces.js";

const HOST_BATCH_MS = 70;
const STRAY_PAUSE_MS = 700;

/** @param {Native} piece */
const placeOf = ({ location }) => `${location.x} ${location.y}`;

/** Turns the host's stream of positions into drops: this page's own, and those of peers who report none. */
export class Drops {
  /** Where each piece on the floor was last seen or put. @type {WeakMap<Native, string>} */
  #known = new WeakMap();
  /** @type {Set<Native>} */
  #own = new Set();
  /** Who last moved each piece from afar. @type {Map<Native, { peer: string, time: number, claimed: boolean }>} */
  #remote = new Map();
  /** Those that the rules have moved, until the host has announced it. @type {Set<Native>} */
  #placed = new Set();
  #isPressed = false;

  // A busy host may fold an update into one that it has already sent, and then no screen follows.
  #announceSoon = afterPause(2 * HOST_BATCH_MS, () => {
    for (const piece of this.#placed) piece.update();
    this.#placed.clear();
  });
  #flushSoon = afterPause(HOST_BATCH_MS, () => this.#flush());
  checkStraysSoon = afterPause(STRAY_PAUSE_MS, () => this.#checkStrays());

  /** @param {Pieces} pieces @param {Pictures} pictures @param {Company} company @param {() => Shim} shim */
  constructor(pieces, pictures, company, shim) {
    this.pieces = pieces;
    this.pictures = pictures;
    this.company = company;
    this.shim = shim;
    for (const piece of pieces.byId.values()) this.noted(piece);
    const press = (/** @type {PointerEvent} */ event) => {
      this.#isPressed = event.type === "pointerdown";
      // After the host's own listeners have snapped the piece.
      if (!this.#isPressed && this.#own.size) setTimeout(safely(() => this.#flush()));
    };
    for (const name of /** @type {const} */ (["pointerdown", "pointerup", "pointercancel"]))
      addEventListener(name, press, true);
  }

  /** This position is no news, and must not come back as a drop. @param {Native} piece */
  noted(piece) {
    if (piece.location.name === "table") this.#known.set(piece, placeOf(piece));
    else this.#known.delete(piece);
  }

  /** @param {Native} piece */
  placed(piece) {
    this.noted(piece);
    this.#placed.add(piece);
    this.#announceSoon();
  }

  /** @param {Native} piece */
  isBusy(piece) {
    return this.#own.has(piece) || performance.now() - (this.#remote.get(piece)?.time ?? -Infinity) < STRAY_PAUSE_MS;
  }

  /** @param {Native} piece @param {Native} event */
  updated(piece, event) {
    const was = this.#known.get(piece);
    this.#placed.delete(piece);
    this.noted(piece);
    if (was && this.#known.has(piece) && was !== placeOf(piece)) {
      this.#remote.delete(piece);
      this.#own.delete(piece);
      if (event.isSendFromSelf) this.#own.add(piece);
      else {
        const peer = event.sendFrom;
        this.#remote.set(piece, { peer, time: performance.now(), claimed: this.company.reportsDrops(peer) });
        this.checkStraysSoon();
      }
    }
    this.#flush();
  }

  #flush() {
    if (this.#isPressed) return;
    for (const piece of this.#own) {
      // The last position of a drag reaches the piece a little after the pointer is lifted. Lily uses a timer.
      if (this.pictures.movablesOf(piece).some((movable) => movable.isUpdateBatching || movable.updateTimer)) continue;
      this.#own.delete(piece);
      this.noted(piece);
      const id = this.pieces.idOf(piece);
      if (id && this.pieces.onFloor(id) === piece) this.shim().dropped(id, Pieces.middle(piece));
    }
    // A busy host may fold that last update into one that it has already announced, so it cannot be waited for.
    if (this.#own.size) this.#flushSoon();
  }

  #checkStrays() {
    for (const [piece, { peer, claimed }] of this.#remote) {
      const id = this.pieces.idOf(piece);
      const isThere = id && this.pieces.onFloor(id) === piece;
      // Its own shim will report it, unless that goes first.
      if (isThere && claimed && this.company.reportsDrops(peer)) continue;
      this.#remote.delete(piece);
      if (isThere) this.shim().strayed(id);
    }
  }
}
