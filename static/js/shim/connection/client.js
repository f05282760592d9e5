// The rest of the shim talks to the sidecar only through this client, which has one method for each kind of request.
/** @import { Host, OpenLink } from "../host" */
/** @import { Command, Commands, Drop, GetPanel, Panel, TableSync } from "../protocol" */
/** @import { AnyResult, Hooks, PanelContext, Response } from "./requests" */
import { Listeners } from "../listeners.js";
import { randomId } from "../random-id.js";
import { strings } from "../strings.js";
import { KnownParts } from "./known-parts.js";
import { hasRevision2 } from "./revision.js";
import { RoomConnection } from "./room-connection.js";
import { SWITCH_PANEL } from "./switch-panel.js";
import { waitFor } from "./wait-for.js";

// A command is retried across a short outage. After a longer one, the table has probably changed.
const RETRY_TIMEOUT_MS = 8000;

export class Client extends RoomConnection {
  #host;
  /** @type {Listeners<[Drop, Response<unknown>]>} */
  #dropListeners = new Listeners();
  /** @type {Listeners<[Command, AnyResult]>} */
  #acceptedListeners = new Listeners();

  /** @param {Host} host @param {OpenLink} openLink */
  constructor(host, openLink) {
    super(host, openLink);
    this.#host = host;
  }

  // Events

  /**
   * Calls `listener` with each drop of this page's and its reply. Returns the function that unsubscribes.
   * @param {(drop: Drop, reply: Response<unknown>) => unknown} listener
   */
  onDropAnswered(listener) {
    return this.#dropListeners.add(listener);
  }

  /**
   * Calls `listener` with each command and drop of this page's that succeeds. Returns the function that unsubscribes.
   * @param {(command: Command, result: AnyResult) => unknown} listener
   */
  onAccepted(listener) {
    return this.#acceptedListeners.add(listener);
  }

  // Requests. Those that change the fight are retried and always get a reply. The others give null when offline.

  /**
   * Sends a command that may change the fight.
   * @template {keyof Commands} Name
   * @param {Command<Name> & Command} command
   * @param {string} [id] given if another of this user's pages may send the same command
   */
  sendCommand(command, id) {
    const reply = this.#requestWithRetry("onAction", command, id);
    return /** @type {Promise<Response<Commands[Name]["result"]>>} */ (reply);
  }

  /**
   * Reports that this user has let go of a token.
   * @param {Drop} drop
   */
  async sendDrop(drop) {
    const reply = await this.#requestWithRetry("onTokenDrop", drop);
    this.#dropListeners.emit(drop, reply);
    return reply;
  }

  /**
   * Reports the host's table, or acknowledges effects.
   * @param {TableSync} report
   */
  syncTable(report) {
    return this.request("onTableSync", report);
  }

  /**
   * Asks for a token's menus.
   * @param {string} token @param {string[]} targets
   */
  fetchMenu(token, targets) {
    return this.request("onContextMenu", { token, aimed_at: targets });
  }

  /**
   * Asks for a panel's content. Only the settings can be had without a seat.
   * @param {GetPanel["panel"]} panel @param {Record<string, unknown>} values @param {PanelContext} context
   * @param {Panel | null} [earlier] the content that the panel has now
   * @returns {Promise<Response<Panel> | null>}
   */
  async fetchPanel(panel, values, { targets, peersWithoutShim }, earlier = null) {
    if (panel === "settings" && !this.seat && !this.hasSidecar && this.hasEngine) {
      // While the room's own engine restarts, the switch would offer to replace the room.
      const isRestarting = this.startProgress !== null && this.#host.roomReference() !== null;
      return isRestarting ? null : { ok: true, result: SWITCH_PANEL };
    }
    if (panel !== "settings" && !this.seat) return null;
    const known = new KnownParts(earlier);
    const keys = this.isRelayed && hasRevision2(this.view) ? { known: known.digests } : {};
    const reply = /** @type {Response<Panel> | null} */ (
      panel === "settings"
        ? await this.request("onRoomSettings", keys)
        : await this.#ask({ do: "panel", panel, values, aimed_at: targets, strangers: peersWithoutShim, ...keys })
    );
    return keys.known && reply?.result ? { ...reply, result: known.fillIn(reply.result) } : reply;
  }

  /**
   * Asks for the menu of an object that may be a wall.
   * @param {import("../protocol").GetWallMenu} object
   */
  fetchWallMenu(object) {
    return this.#ask({ do: "wall_menu", ...object });
  }

  /** Asks for what guests are to be shown. */
  fetchMirror() {
    return this.#ask({ do: "mirror" });
  }

  /** Asks for the fight and its settings as text. */
  fetchSave() {
    return this.#ask({ do: "save" });
  }

  /**
   * Replaces the fight and its settings with saved ones.
   * @param {string} save
   */
  restoreSave(save) {
    return this.sendCommand({ do: "restore", save });
  }

  /**
   * Moves the room, with its users and its history, to one of this page's own engines.
   * @param {"sidecar" | "builtIn"} engine
   * @returns {Promise<string>} why it stays where it was, or ""
   */
  moveRoom(engine) {
    return this.createRoomWith(engine, () => this.sendCommand({ do: "move_out" }));
  }

  /**
   * Sends a command that changes nothing, once.
   * @template {keyof Commands} Name
   * @param {Command<Name> & Command} question
   */
  #ask(question) {
    return /** @type {Promise<Response<Commands[Name]["result"]> | null>} */ (this.request("onAction", question));
  }

  /**
   * Sends a command, and again after an outage. Its id keeps the sidecar from running it twice.
   * @template {"onAction" | "onTokenDrop"} Hook
   * @param {Hook} hook @param {Hooks[Hook]["keys"]} command
   * @returns {Promise<Response<Hooks[Hook]["result"]>>}
   */
  async #requestWithRetry(hook, command, id = randomId()) {
    const message = { ...command, id };
    const room = this.room;
    let deadline = Infinity;
    while (room === this.room && performance.now() < deadline) {
      const reply = this.seat ? await this.request(hook, message) : null;
      if (reply?.result)
        this.#acceptedListeners.emit(/** @type {Command} */ ({ do: "drop", ...command }), reply.result);
      if (reply && reply.error?.code !== "no_room") return reply;
      // Counted from the first failure, because detecting a silent outage takes longer than the timeout.
      deadline = Math.min(deadline, performance.now() + RETRY_TIMEOUT_MS);
      await waitFor(
        (listener) => this.onSeatChange(listener),
        () => true,
        deadline - performance.now(),
      );
    }
    return { ok: false, error: { code: "offline", message: this.refusal || strings.disconnected } };
  }
}
