// Decides how the host should show each token's picture on this page, and above all which ones to hide.
//
// A player's view leaves hidden tokens out, so a token that is not in it is hidden. The view cannot tell while the page
// has no seat, while a loaded save is not yet restored, or about a token that is off the table. Then the saved fight in
// the host's shared data decides.
/** @import { Client } from "../connection/client.js" */
/** @import { Host, TokenStyle } from "../host" */
/** @import { SavedToken } from "../sync/saved-tokens.js" */
import { StoredMap } from "../connection/stored-map.js";
import { isHiddenFrom, isHiddenFromAnybody } from "../sync/saved-tokens.js";
import { drawAsideOffsets } from "./draw-aside.js";
import { isDone, isFallen } from "./token-states.js";

/**
 * A saved fight in the host's shared data.
 * @typedef {object} SavedFight
 * @property {string} text
 * @property {string | null} room null if it came from a file
 * @property {boolean} isFromOwnFile whether this page loaded that file
 * @property {Map<string, SavedToken>} tokens
 */

/**
 * What a host with shared data knows about a picture.
 * @typedef {object} PictureFacts
 * @property {boolean} isOnTable
 * @property {boolean} isArriving whether it has come from a peer, and has had no decided style since
 * @property {boolean} isIncomplete whether some of these facts are still on their way
 * @property {string} [copyOf] the token that it may have been copied from
 * @property {SavedFight[]} saves
 */

/**
 * An `undecided` picture is hidden until more has arrived. The host must ask again.
 * @typedef {(token: string, picture?: PictureFacts) => TokenStyle & { undecided?: boolean }} StyleOf
 */

/**
 * Who this browser last was in a room. It only decides what the page draws: the sidecar never relies on it.
 * @typedef {{ user: string, isGm: boolean }} LastSeat
 */

/** @type {PictureFacts} */
const PLAIN_PICTURE = { isOnTable: true, isArriving: false, isIncomplete: false, saves: [] };
/** @type {LastSeat} */
const NEVER_SEATED = { user: "", isGm: false };

export class TokenStyles {
  /** The tokens whose pictures cover the one that is highlighted. @type {string[]} */
  covering = [];
  #host;
  #client;
  /** By room, so that a page that is reloaded during an outage still knows. @type {StoredMap<LastSeat>} */
  #lastSeats;
  /** Whether a view has come since the seat last changed. The first one comes just before the seat. */
  #hasNewView = false;
  /** The tokens that the view left out when this page last had a seat. @type {Set<string>} */
  #leftOut = new Set();
  /** Tokens that were shown off the table. Back on it, they are not in the view until reported. @type {Set<string>} */
  #shownOffTable = new Set();

  /** @param {Host} host @param {Client} client */
  constructor(host, client) {
    this.#host = host;
    this.#client = client;
    this.#lastSeats = new StoredMap(host.storage, "seats");
    client.onUpdate(() => {
      this.#hasNewView = true;
      this.#rememberSeat();
    });
    client.onSeatChange(() => {
      this.#hasNewView = false;
      this.#rememberSeat();
    });
  }

  #rememberSeat() {
    const { seat, view } = this.#client;
    if (seat && view) this.#lastSeats.set(seat.reference.room, { user: seat.user, isGm: view.role === "gm" });
  }

  /** @type {StyleOf} */
  styleOf(id, picture = PLAIN_PICTURE) {
    const { view } = this.#client;
    const token = view?.enabled ? view.tokens[id] : undefined;
    const style = {
      hidden: false,
      dimmed: false,
      fallen: Boolean(token && isFallen(token)),
      done: Boolean(token && isDone(token)),
      covering: this.covering.includes(id),
      offset: view && token ? drawAsideOffsets(view).get(id) : undefined,
      suffix: token?.suffix ?? "",
    };
    if (this.#host.has.includes("hiding")) return style;
    if (view?.role === "gm") {
      this.#leftOut.delete(id);
      return { ...style, dimmed: Boolean(token?.veiled) };
    }
    const isUndecided = picture.isIncomplete || (picture.isArriving && !this.#host.isLoaded());
    if (isUndecided) return { ...style, hidden: true, undecided: true };

    const saved = this.#hiddenInSave(id, picture);
    if (saved?.seat.isGm && !view) return { ...style, dimmed: true };
    const isHiddenBySave = saved !== null && isHiddenFrom(saved.token, saved.seat.user);
    const hidden = this.#isLeftOutOfView(id, picture) || isHiddenBySave || this.#awaitsFirstView;
    if (!picture.isOnTable && !hidden) this.#shownOffTable.add(id);
    else if (token || hidden) this.#shownOffTable.delete(id);
    return { ...style, hidden };
  }

  /** @param {string} id @param {PictureFacts} picture */
  #isLeftOutOfView(id, picture) {
    const { view, seat } = this.#client;
    const isExpected = picture.isOnTable && !this.#shownOffTable.has(id);
    const isMissing = isExpected && view?.enabled && !view.tokens[id];
    // Without a seat the view is stale: a token created since is not hidden, and one that was hidden stays so.
    if ((seat || this.#hasNewView) && isMissing) this.#leftOut.add(id);
    else if (view && !isMissing) this.#leftOut.delete(id);
    return this.#leftOut.has(id);
  }

  /** A page with its own table has no saved fight, so only a view can tell it which tokens to show. */
  get #awaitsFirstView() {
    if (this.#client.view || !this.#host.has.includes("own_table")) return false;
    const reference = this.#host.roomReference();
    return reference !== null && !this.#seatIn(reference.room).isGm;
  }

  /**
   * If a save that counts hides the token from anybody, returns its entry there and who this user is in that fight.
   * @param {string} id @param {PictureFacts} picture
   * @returns {{ token: SavedToken, seat: LastSeat } | null}
   */
  #hiddenInSave(id, picture) {
    for (const save of picture.saves) {
      const token = save.tokens.get(id) ?? save.tokens.get(picture.copyOf ?? id);
      const seat = token && isHiddenFromAnybody(token) ? this.#seatIfSaveCounts(save, id, picture) : null;
      if (token && seat) return { token, seat };
    }
    return null;
  }

  /** @param {SavedFight} save @param {string} id @param {PictureFacts} picture @returns {LastSeat | null} */
  #seatIfSaveCounts(save, id, picture) {
    const { view, seat } = this.#client;
    const reference = seat?.reference ?? this.#host.roomReference();
    if (!reference) {
      // Joiners bring along the saves of their earlier rooms, which mean nothing to a page that was not in them.
      if (save.room !== null) return this.#lastSeats.get(save.room) ?? null;
      // Whoever has loaded the file is about to be its GM.
      return { user: "", isGm: save.isFromOwnFile };
    }
    const pending = this.#host.pendingSave?.(reference);
    if (pending) return save.text === pending ? this.#seatIn(reference.room) : null;
    // The room's save is written a moment after each change, so a live view is newer.
    const isShownByView = seat && view && (!view.enabled || (picture.isOnTable && view.tokens[id]));
    return save.room === reference.room && !isShownByView ? this.#seatIn(reference.room) : null;
  }

  /** @param {string} room */
  #seatIn(room) {
    return this.#lastSeats.get(room) ?? NEVER_SEATED;
  }
}
