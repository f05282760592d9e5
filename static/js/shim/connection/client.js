// The rest of the shim talks to the sidecar only through this client. It keeps this page seated in the room that the
// host's room reference names, keeps the user's view up to date, and has one method for each kind of request.
/** @import { Host, OpenLink, RoomReference } from "../host" */
/** @import { Command, Commands, Drawing, Drop, GetPanel, Panel, TableSync, Update, View } from "../protocol" */
/** @import { AnyResult, Hooks, PanelContext, Response } from "./requests" */
/** @import { Route } from "./route.js" */
import { Listeners } from "../listeners.js";
import { randomId } from "../random-id.js";
import { singleFlight } from "../scheduling.js";
import { strings } from "../strings.js";
import { Identity } from "./identity.js";
import { KnownParts } from "./known-parts.js";
import { RelayForwarder } from "./relay-forwarder.js";
import { request } from "./request.js";
import { hasRevision2 } from "./revision.js";
import { RoomCreator } from "./room-creator.js";
import { knownFeatures } from "./route.js";
import { Routes } from "./routes.js";
import { SWITCH_PANEL } from "./switch-panel.js";
import { applyUpdate } from "./view-updates.js";
import { waitFor } from "./wait-for.js";

// A command is retried across a short outage. After a longer one, the table has probably changed.
const RETRY_TIMEOUT_MS = 8000;
const ENTER_RETRY_MS = 3000;
// A GM's page confirms a browser almost at once, so the first retry comes sooner.
const FIRST_CONFIRMATION_RETRY_MS = 250;
const MAX_NAME_LENGTH = 100;

/**
 * This page's place in a room.
 * @typedef {{ route: Route, reference: RoomReference, name: string, user: string }} Seat
 */

export class Client {
  /** The latest view of the current room. It is kept while the link is down. @type {View | null} */
  view = null;
  /** What the other pages' users are choosing. @type {Drawing[]} */
  previews = [];
  /** Whether this page reports the table and applies effects. */
  isLeader = false;
  /** @type {Seat | null} */
  seat = null;
  /** The last room in which this page's user was a GM. @type {string | undefined} */
  lastRoomAsGm;

  #host;
  #identity;
  #routes;
  #forwarder;
  #roomCreator;
  /** @type {Listeners<[]>} */
  #seatListeners = new Listeners();
  /** @type {Listeners<[Update]>} */
  #updateListeners = new Listeners();
  /** @type {Listeners<[Drop, Response<unknown>]>} */
  #dropListeners = new Listeners();
  /** @type {Listeners<[]>} */
  #routeListeners = new Listeners();
  /** @type {Listeners<[]>} */
  #previewListeners = new Listeners();
  /** @type {Listeners<[Command, AnyResult]>} */
  #acceptedListeners = new Listeners();
  #room = "";
  /** Updates from any other route are ignored. @type {Route | null} */
  #currentRoute = null;
  #lastUpdateNumber = 0;
  /** Why the sidecar refused to seat this page. */
  #enterRefusal = "";
  #enterRetryTimer = 0;
  #confirmationAttempts = 0;

  /** Enters, leaves or changes rooms as need be. Call it whenever the room reference or a route may have changed. */
  refreshSeat = singleFlight(() => this.#refreshSeat());

  /** @param {Host} host @param {OpenLink} openLink */
  constructor(host, openLink) {
    this.#host = host;
    this.#identity = new Identity(host.storage);
    this.#routes = new Routes(openLink, host.peers, {
      changed: (route) => {
        if (this.seat?.route === route && !route.key) this.#loseSeat();
        else this.refreshSeat();
        this.#routeListeners.emit();
      },
      event: (route, name, data) => {
        if (name === "relayed") this.#forwarder?.forwardToPlayer(Object(data));
        if (name === "update" && route === this.#currentRoute) this.#receiveUpdate(/** @type {Update} */ (data));
      },
    });
    this.#forwarder = host.peers ? new RelayForwarder(host.peers) : null;
    this.#roomCreator = new RoomCreator({
      host,
      client: this,
      identity: this.#identity,
      routes: this.#routes,
      onRouteChange: (listener) => this.#routeListeners.add(listener),
      enterMessage: (route, sidecar) => this.#enterMessage(route, null, sidecar),
      setRefusal: (message) => {
        this.#enterRefusal = message;
      },
    });
  }

  // State

  get isRelayed() {
    return this.seat?.route === this.#routes.relayed;
  }

  /** Whether this page's own sidecar answers. */
  get hasSidecar() {
    return this.#routes.own.key !== null;
  }

  /** Whether this page has an engine on which it could create a room. */
  get hasEngine() {
    return this.hasSidecar || Boolean(this.#routes.builtIn?.isAvailable);
  }

  /** From 0 to 1 while the built-in engine starts for this page, and otherwise null. */
  get startProgress() {
    return this.#routes.builtIn?.progress ?? null;
  }

  /**
   * Whether a drop is worth sending. Without a seat, the leader reports the move that the host has shared. A page with
   * its own table shares nothing, so its drop waits for the seat to come back.
   */
  get reportsDrops() {
    return Boolean(this.seat || (this.view && this.#host.has.includes("own_table")));
  }

  /** In a host with roles, only a GM may create a room. */
  get mayCreateRoom() {
    return this.#host.accounts?.isGm() ?? true;
  }

  /** The sidecar's own reason for refusing this page, or "". */
  get refusal() {
    return this.#enterRefusal || this.#routes.refusal;
  }

  /** The view, while this page is seated and the rules are on. Otherwise null, and the shim leaves the host alone. */
  get activeView() {
    return this.seat && this.view?.enabled ? this.view : null;
  }

  /** Whether both the host and the room's engine let guests play. */
  get supportsGuests() {
    return this.seat !== null && knownFeatures(this.seat.route, this.#host.has).includes("guests");
  }

  // Events

  /**
   * Calls `listener` whenever the seat may have changed. Returns the function that unsubscribes.
   * @param {() => unknown} listener
   */
  onSeatChange(listener) {
    return this.#seatListeners.add(listener);
  }

  /**
   * Calls `listener` after each update has been applied to `view`. Returns the function that unsubscribes.
   * @param {(update: Update) => unknown} listener
   */
  onUpdate(listener) {
    return this.#updateListeners.add(listener);
  }

  /**
   * Calls `listener` when nothing but `previews` has changed. Returns the function that unsubscribes.
   * @param {() => unknown} listener
   */
  onPreviews(listener) {
    return this.#previewListeners.add(listener);
  }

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

  /**
   * Waits for the next update after which `condition` is true, or for the timeout if one is given.
   * @param {() => unknown} condition @param {number} [timeoutMs]
   */
  waitForUpdate(condition, timeoutMs) {
    return waitFor((listener) => this.onUpdate(listener), condition, timeoutMs);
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
    return this.#request("onTableSync", report);
  }

  /**
   * Asks for a token's menus.
   * @param {string} token @param {string[]} targets
   */
  fetchMenu(token, targets) {
    return this.#request("onContextMenu", { token, aimed_at: targets });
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
        ? await this.#request("onRoomSettings", keys)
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

  /** Creates a room with this user as its GM: on this page's own sidecar, or else on the built-in engine. */
  createRoom() {
    return this.#roomCreator.create();
  }

  /**
   * Moves the room, with its users and its history, to one of this page's own engines.
   * @param {"sidecar" | "builtIn"} engine
   * @returns {Promise<string>} why it stays where it was, or ""
   */
  moveRoom(engine) {
    return this.#roomCreator.move(engine);
  }

  /**
   * Sends a command that changes nothing, once.
   * @template {keyof Commands} Name
   * @param {Command<Name> & Command} question
   */
  #ask(question) {
    return /** @type {Promise<Response<Commands[Name]["result"]> | null>} */ (this.#request("onAction", question));
  }

  /**
   * Sends a request once. Without a seat it goes to this page's own sidecar, which answers what it can.
   * @template {keyof Hooks} Hook
   * @param {Hook} hook @param {Hooks[Hook]["keys"]} message
   */
  async #request(hook, message) {
    if (!this.seat && !this.mayCreateRoom) return null;
    const route = this.seat?.route ?? this.#routes.own;
    const reply = await request(route.link, hook, message).catch(() => null);
    if (reply?.error?.code === "no_room" && this.seat?.route === route) this.#loseSeat();
    return reply;
  }

  /**
   * Sends a command, and again after an outage. Its id keeps the sidecar from running it twice.
   * @template {"onAction" | "onTokenDrop"} Hook
   * @param {Hook} hook @param {Hooks[Hook]["keys"]} command
   * @returns {Promise<Response<Hooks[Hook]["result"]>>}
   */
  async #requestWithRetry(hook, command, id = randomId()) {
    const message = { ...command, id };
    const room = this.#room;
    let deadline = Infinity;
    while (room === this.#room && performance.now() < deadline) {
      const reply = this.seat ? await this.#request(hook, message) : null;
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

  // The seat and the view

  /** @param {Update} update */
  #receiveUpdate(update) {
    if (update.number <= this.#lastUpdateNumber) return;
    if (!update.whole && update.number !== this.#lastUpdateNumber + 1) {
      // An update is missing. Entering again brings a whole view.
      if (this.seat) this.#loseSeat();
      return;
    }
    this.#lastUpdateNumber = update.number;
    this.previews = update.previews ?? (update.whole ? [] : this.previews);
    if (update.only_previews) {
      this.#previewListeners.emit();
      return;
    }
    this.view = applyUpdate(this.view, update);
    this.isLeader = update.chosen;
    if (this.view.role === "gm") this.lastRoomAsGm = this.#room;
    this.#updateListeners.emit(update);
  }

  #clearSeat() {
    this.seat = null;
    this.isLeader = false;
  }

  #loseSeat() {
    this.#clearSeat();
    this.#seatChanged();
    this.refreshSeat();
  }

  #seatChanged() {
    const { seat } = this;
    this.#host.announceUser?.(seat?.user ?? null);
    this.#forwarder?.forwardTo(seat && this.#routes.isOwn(seat.route) ? seat.route : null);
    this.#seatListeners.emit();
  }

  /**
   * @param {Route} route @param {string | null} room null creates one
   * @param {Parameters<Identity["secretFor"]>[0]} sidecar
   */
  #enterMessage(route, room, sidecar) {
    const has = knownFeatures(route, this.#host.has);
    const account = room ? undefined : this.#host.accounts?.currentUser();
    return { room, secret: this.#identity.secretFor(sidecar), name: this.#userName, has, account };
  }

  get #userName() {
    return this.#host.userName().slice(0, MAX_NAME_LENGTH);
  }

  async #refreshSeat() {
    clearTimeout(this.#enterRetryTimer);
    const published = this.#host.roomReference();
    const reference = published ? this.#identity.pin(published) : null;
    const route = this.#routes.select(reference);
    const room = reference?.room ?? "";
    const { seat } = this;
    if (seat) {
      const isInRightRoom = seat.route === route && seat.reference.room === room;
      if (isInRightRoom && seat.name === this.#userName) return;
      if (!isInRightRoom) {
        request(seat.route.link, "exit", {}).catch(() => {});
        this.#clearSeat();
      }
    }
    if (room !== this.#room) {
      this.#room = room;
      this.view = null;
      this.#enterRefusal = "";
    }
    this.#currentRoute = route;
    if (reference && route) await this.#enter(reference, route);
    this.#seatChanged();
  }

  /** @param {RoomReference} reference @param {Route} route */
  async #enter(reference, route) {
    const name = this.#userName;
    const message = this.#enterMessage(route, reference.room, reference);
    if (!this.seat) this.#lastUpdateNumber = 0;
    const reply = await request(route.link, "enter", message).catch(() => null);
    this.#enterRefusal = reply?.error?.message ?? "";
    const { user, ticket, badge: browserId } = reply?.result ?? {};
    if (ticket) this.#identity.keepTicket(reference.room, ticket);
    let retryMs = ENTER_RETRY_MS;
    if (browserId) {
      // In a host with accounts, a browser joins only after a GM's page confirms its account.
      this.#host.accounts?.requestConfirmation(browserId);
      retryMs = Math.min(FIRST_CONFIRMATION_RETRY_MS * 2 ** this.#confirmationAttempts, ENTER_RETRY_MS);
      this.#confirmationAttempts += 1;
    } else {
      this.#confirmationAttempts = 0;
    }
    if (user && route.key) this.seat = { route, reference, name, user };
    else this.#enterRetryTimer = setTimeout(this.refreshSeat, retryMs);
  }
}
