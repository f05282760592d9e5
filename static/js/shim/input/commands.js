// Sends this user's commands and drops, and shows what their replies call for.
/** @import { Client } from "../connection/client.js" */
/** @import { AnyResult, Response } from "../connection/requests" */
/** @import { Host } from "../host" */
/** @import { Command, Drop, Point } from "../protocol" */
/** @import { Panels } from "../render/panels.js" */
/** @import { TableSync } from "../sync/table-sync.js" */
import { hasRevision1, hasRevision2 } from "../connection/revision.js";
import { strings } from "../strings.js";
import { DropOffers } from "./drop-offers.js";

export class Commands {
  #host;
  #client;
  #panels;
  #tableSync;
  #showAlert;
  #dropOffers;
  /** The tokens whose drops the host has reported in this task, as it does for a group drag. @type {Set<string>} */
  #justDropped = new Set();
  /** The tokens whose moves are over. The host is told of them once no move is under way. @type {string[]} */
  #endedMoves = [];
  /** The commands that await their replies, by their JSON. @type {Map<string, Promise<Response<object> | null>>} */
  #running = new Map();
  /** The end of the last drop that must be over before another is ruled. @type {Promise<unknown>} */
  #dropQueue = Promise.resolve();

  /**
   * @param {{ host: Host, client: Client, panels: Panels, tableSync: TableSync, showAlert: (message: string) => void }} parts
   */
  constructor({ host, client, panels, tableSync, showAlert }) {
    this.#host = host;
    this.#client = client;
    this.#panels = panels;
    this.#tableSync = tableSync;
    this.#showAlert = showAlert;
    this.#dropOffers = new DropOffers(client, panels, () => {
      for (const token of this.#endedMoves.splice(0)) host.moveEnded?.(token);
    });
  }

  /**
   * Sends the command of a menu entry or a widget, and returns the reply. The caller shows any refusal.
   * The reply is null if the user was warned of what the command would do, and did not go ahead.
   * @param {Command} command
   */
  run(command) {
    // On a slow link, an impatient user presses the same button again.
    const key = JSON.stringify(command);
    const reply = this.#running.get(key) ?? this.#run(command).finally(() => this.#running.delete(key));
    this.#running.set(key, reply);
    return reply;
  }

  /** @param {Command} command */
  async #run(command) {
    const switchesRulesOn = "values" in command && command.values?.enabled;
    if (switchesRulesOn && !this.#client.seat) {
      const warning = this.#newRoomWarning;
      if (warning && !(await this.#panels.confirm(warning))) return null;
      await this.#client.createRoom();
      // Before the rules are on, so that the menus work from the first moment.
      await this.#tableSync.syncAll();
    }
    const sending = this.#sendConfirmed(command);
    if ("token" in command && command.token) {
      const token = command.token;
      const companions = "companions" in command ? command.companions : [];
      // Not awaited, because a move can wait a long time for interrupts.
      this.#dropOffers.after(token, async () => this.#finishMove(token, (await sending)?.result), { companions });
    }
    const reply = await sending;
    /** @type {AnyResult | undefined} */
    const result = reply?.result;
    if (result?.notice) this.#showAlert(result.notice);
    return reply;
  }

  get #newRoomWarning() {
    // Every extension has an engine, so during an outage every player is one click from replacing the GM's room.
    const isTakingOver = this.#host.roomReference() !== null && !this.#client.hasSidecar;
    return this.#host.newRoomWarning?.() ?? (isTakingOver ? strings.takeOverWarning : undefined);
  }

  /** @param {Command} command @returns {Promise<Response<object> | null>} */
  async #sendConfirmed(command) {
    const client = this.#client;
    if (!client.view?.confirmable?.includes(command.do)) return client.sendCommand(command);
    const reply = await client.sendCommand(/** @type {Command} */ ({ ...command, ask_first: true }));
    if (reply.error?.code !== "unconfirmed") return reply;
    if (!(await this.#panels.confirm(reply.error.message))) return null;
    return client.sendCommand(/** @type {Command} */ ({ ...command, confirmed: true }));
  }

  /**
   * Calls `sendDrop` once the earlier drops of the queue are over and no move is waiting for answers.
   * Sooner, a player's drop would be refused, and a GM's would escape the rules.
   * @param {() => Promise<AnyResult | undefined>} sendDrop
   */
  #queueDrop(sendDrop) {
    const drop = this.#dropQueue.then(() => this.#waitForAnswers()).then(sendDrop);
    this.#dropQueue = drop.catch(() => {});
    return drop;
  }

  /**
   * Sends a drop whose picture the host has already moved.
   * @param {string} token @param {Point} at
   */
  async drop(token, at) {
    const client = this.#client;
    // While the rules are off, a spectator moves tokens like anybody else. Switching on syncs the whole table again.
    if (!client.reportsDrops || (!client.activeView && client.view?.role === "spectator")) return;
    this.clearLastResult();
    this.#justDropped.add(token);
    setTimeout(() => this.#justDropped.delete(token));
    // In a group drag, a carrier's drop must be sent first. Otherwise its captive or rider would be separated from it.
    const known = client.view?.tokens[token];
    if (known?.held_by || known?.rides) await Promise.resolve();
    const takesMountAlong = known?.rides && !this.#justDropped.has(known.rides) && hasRevision1(client.view);
    const sendDrop = () => this.#sendDrop(takesMountAlong ? { token, at, dismount: false } : { token, at });
    await this.#dropOffers.after(token, () => (client.activeView?.strict ? this.#queueDrop(sendDrop) : sendDrop()));
  }

  /**
   * Sends the drop that ends a ghost drag, and waits until the move is over.
   * With Shift, a GM overrides the rules and a rider gets off.
   * @param {string} token @param {Point} at @param {{ withShift: boolean, isInGroup: boolean, over: string | null }} how
   */
  async dropGhost(token, at, { withShift, isInGroup, over }) {
    const { view } = this.#client;
    /** @type {Drop} */
    const drop = { token, at, ghost: true, free: withShift };
    if (view?.tokens[token]?.rides && hasRevision1(view)) drop.dismount = withShift;
    const sendDrop = () => this.#sendDrop(drop);
    await this.#dropOffers.after(token, () => (isInGroup && !withShift ? this.#queueDrop(sendDrop) : sendDrop()), {
      over,
    });
  }

  /** @param {Drop} drop */
  async #sendDrop(drop) {
    const { result, error } = await this.#client.sendDrop(
      hasRevision2(this.#client.view) ? { ...drop, route: true, stop_clear: true } : drop,
    );
    if (result?.notice) this.#showAlert(result.notice);
    // A free drop is no move, but the host has not seen a ghost's either.
    if (drop.ghost && result && !result.move) this.#endedMoves.push(drop.token);
    if (!error) return this.#finishMove(drop.token, result);
    // A token that was created a moment ago may not have been synced yet.
    const needsNoAlert = drop.ghost ? this.explainIfBlocked(drop.token) : error.code === "unknown_token";
    if (!needsNoAlert) this.#showAlert(error.message);
    return undefined;
  }

  /** Closes the bands and the alert about the last action, when the user starts on another. */
  clearLastResult() {
    this.#panels.closeBands();
    this.#showAlert("");
  }

  /**
   * If this user cannot move the token, opens the panel that says why.
   * @param {string} token
   * @returns {boolean} whether it did
   */
  explainIfBlocked(token) {
    const isBlocked = Boolean(this.#client.view?.tokens[token]?.stuck);
    if (isBlocked) this.#panels.show({ panel: "stuck", values: { token } });
    return isBlocked;
  }

  /**
   * Waits until a move is over. Returns the result if it is that of a move or a drop.
   * @param {string} token @param {AnyResult | undefined} result
   */
  async #finishMove(token, result) {
    if (result?.move?.status === "waiting") await this.#waitForAnswers();
    if (result?.move) this.#endedMoves.push(token);
    return result?.engage ? result : undefined;
  }

  async #waitForAnswers() {
    const client = this.#client;
    if (client.view?.wait) await client.waitForUpdate(() => !client.view?.wait);
  }
}
