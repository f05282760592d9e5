// Remembers who has put each character on the table, from which the engine guesses its side.
/** @import { HostObject, Internals } from "./internals.js" */
/** @import { LoadState } from "./load-state.js" */
/** @import { UdonariumPeers } from "./peers.js" */
import { nameOf } from "./peers.js";

export class Placers {
  /**
   * For each character that this page has seen arrive: the peer's cursor, which outlasts a change of name.
   * @type {WeakMap<HostObject, HostObject | undefined>}
   */
  #cursors = new WeakMap();

  /** @param {Internals} internals @param {UdonariumPeers} peers @param {LoadState} loadState */
  constructor(internals, peers, loadState) {
    for (const piece of internals.objectsOf("character")) this.#record(piece, undefined);
    internals.on("UPDATE_GAME_OBJECT", ({ data, isSendFromSelf, sendFrom }) => {
      const piece = internals.objects.get(data.identifier);
      if (piece?.aliasName !== "character") return;
      // A character that comes with a room or a save is sent by whichever peer has it.
      const findSender = () => (isSendFromSelf ? peers.ownCursor : peers.cursorOf(sendFrom));
      this.#record(piece, loadState.isLoaded ? findSender : undefined);
    });
  }

  /** @param {HostObject} piece @param {(() => HostObject | undefined) | undefined} findSender */
  #record(piece, findSender) {
    if (piece.location.name !== "table") this.#cursors.delete(piece);
    else if (!this.#cursors.has(piece)) this.#cursors.set(piece, findSender?.());
  }

  /**
   * Returns the name of whoever put the character on the table, if this page saw that.
   * @param {HostObject} piece
   */
  nameFor(piece) {
    const cursor = this.#cursors.get(piece);
    return cursor && nameOf(cursor);
  }
}
