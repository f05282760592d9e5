// Table sync: the leader tells the sidecar what is on the host's table. This file decides when to report, and
// table-diff.js what to report.
/** @import { Client } from "../connection/client.js" */
/** @import { TableSync as TableReport } from "../protocol" */
/** @import { Host } from "../host" */
/** @import { Update, View } from "../protocol" */
/** @import { Saves } from "./saves.js" */
/** @import { TableSnapshot } from "./table-diff.js" */
import { hasRevision2 } from "../connection/revision.js";
import { debounce, singleFlight } from "../scheduling.js";
import { leaderState } from "./leader.js";
import { isTransientFailure, Retries } from "./retries.js";
import { TableDiff } from "./table-diff.js";

const SYNC_DELAY_MS = 50;

export class TableSync {
  #host;
  #client;
  #saves;
  #retries;
  #isPointerPressed;
  #diff = new TableDiff();
  /** The parts of the client's state that decide what a report contains, as JSON. */
  #reportSettings = "";
  /** The view before the latest update. @type {View | null} */
  #previousView = null;
  /** The tokens of whose "down" a report is on its way. @type {Set<string>} */
  #downBeingReported = new Set();

  /** Reports what has changed. */
  syncNow = singleFlight(() => this.#sync());
  /** Reports what has changed, once the changes pause. */
  syncSoon = debounce(SYNC_DELAY_MS, this.syncNow);

  /**
   * @param {Host} host @param {Client} client @param {Saves} saves @param {(message: string) => void} showAlert
   * @param {() => boolean} isPointerPressed
   */
  constructor(host, client, saves, showAlert, isPointerPressed = () => false) {
    this.#isPointerPressed = isPointerPressed;
    this.#host = host;
    this.#client = client;
    this.#saves = saves;
    this.#retries = new Retries(this.syncNow, showAlert);
    client.onSeatChange(() => this.syncAll());
    client.onUpdate((update) => {
      const { isLeader, view } = client;
      const reportSettings = JSON.stringify([
        isLeader,
        view?.role,
        view?.enabled,
        view?.reads,
        view?.follows_host_turns,
      ]);
      if (reportSettings !== this.#reportSettings) this.syncAll();
      this.#reportSettings = reportSettings;
      if (host.has.includes("down")) this.#followDownStates(update);
      this.#reportNextMove();
    });
  }

  /** Reports the whole table now. */
  syncAll() {
    this.#diff.reset();
    return this.syncNow();
  }

  /**
   * Reports a move by somebody who runs no shim. The sidecar rules on it as a player's drop.
   * @param {string} token @param {string} [guest] their name
   */
  async reportMove(token, guest) {
    if (!this.#leader) return;
    this.#diff.addMove(token, guest);
    await this.syncNow();
  }

  /**
   * Reports where the host has put a token. No rule limits that, as with a GM's free drop.
   * @param {string} token
   */
  async reportPosition(token) {
    if (!this.#leader) return;
    this.#diff.addPosition(token);
    await this.syncNow();
  }

  get #leader() {
    return leaderState(this.#host, this.#client);
  }

  /** Makes the host follow an undo or a redo of "down". @param {Update} update */
  #followDownStates(update) {
    const before = this.#previousView;
    const { view } = this.#client;
    this.#previousView = view;
    if (!this.#leader) return;
    for (const token of update.whole ? [] : Object.keys(update.tokens)) {
      const [wasDown, isDown] = [before, view].map((each) => each?.tokens[token]?.states.includes("down"));
      if (isDown !== undefined && wasDown === !isDown && !this.#downBeingReported.has(token)) {
        this.#host.markDown?.(token, isDown);
      }
    }
    // The host may have changed again while its report was on the way.
    this.syncSoon();
  }

  async #sync() {
    // A restore replaces the room's tokens, so it goes first and a full report follows.
    const restore = await this.#saves.restorePending();
    if (restore) this.#diff.reset();
    if (restore && isTransientFailure(restore)) {
      this.#retries.record([restore]);
      return;
    }
    const view = this.#leader?.view;
    if (!view) return;
    this.#host.prepareTokens?.();
    const replies = await this.#sendAll(this.#diff.nextReports(this.#snapshot(view), view));
    if (this.#leader) this.#retries.record(replies);
    this.#saves.storeSoon();
    if (replies.length && replies.every((reply) => reply?.ok)) this.#reportNextMove();
  }

  #reportNextMove() {
    if (this.#diff.hasMovesDue && !this.#client.view?.wait) this.syncSoon();
  }

  /** @param {View} view @returns {TableSnapshot} */
  #snapshot(view) {
    const host = this.#host;
    const table = {
      tokens: host.tokens(),
      isRemoved: host.isComplete?.() === false ? (/** @type {string} */ token) => !!host.isRemoved?.(token) : undefined,
      bounds: host.bounds(),
      // A wall that is being dragged would cut and merge zones on its way.
      walls: hasRevision2(view) && !this.#isPointerPressed() ? host.walls?.() : undefined,
      guests: this.#client.supportsGuests ? host.guests?.names() : undefined,
      isDragging: (/** @type {string} */ token) => host.isDragging(token),
    };
    // The sidecar accepts the rest only from a GM.
    if (view.role !== "gm") return table;
    return {
      ...table,
      scale: host.scale?.(),
      sights: hasRevision2(view) ? host.sights?.() : undefined,
      turn: host.turn?.(),
      users: host.accounts?.users(),
      confirmedBrowsers: host.accounts?.confirmedBrowsers(),
    };
  }

  /** @param {TableReport[]} reports */
  async #sendAll(reports) {
    // Nobody may be given a seat, or the turn, before the tokens and what is hidden of them have been taken.
    const last = reports.length > 1 ? reports.pop() : undefined;
    const replies = await Promise.all(reports.map((report) => this.#send(report)));
    if (last && replies.some(isTransientFailure)) this.#diff.wasNotTaken(last);
    else if (last) replies.push(await this.#send(last));
    return replies;
  }

  /** @param {TableReport} report */
  async #send(report) {
    for (const { token } of report.down ?? []) this.#downBeingReported.add(token);
    const reply = await this.#client.syncTable(report);
    for (const { token } of report.down ?? []) this.#downBeingReported.delete(token);
    // Too many walls would be refused again at every report.
    const isFinal = report.walls && !isTransientFailure(reply) && reply?.error?.code === "over_limit";
    if (!reply?.ok && !isFinal) this.#diff.wasNotTaken(report);
    return reply;
  }
}
