// Keeps this page seated in the room that the host's room reference names, and keeps the user's view up to date.
/** @import { Host, OpenLink, RoomReference } from "../host" */
/** @import { Drawing, Update, View } from "../protocol" */
/** @import { Hooks } from "./requests" */
/** @import { Route } from "./route.js" */
import { Listeners } from "../listeners.js";
import { singleFlight } from "../scheduling.js";
import { Identity } from "./identity.js";
import { RelayForwarder } from "./relay-forwarder.js";
import { request } from "./request.js";
import { RoomCreator } from "./room-creator.js";
import { knownFeatures } from "./route.js";
import { Routes } from "./routes.js";
import { applyUpdate } from "./view-updates.js";
import { waitFor } from "./wait-for.js";

const ENTER_RETRY_MS = 3000;
// A GM's page confirms a browser almost at once, so the first retry comes sooner.
const FIRST_CONFIRMATION_RETRY_MS = 250;
const MAX_NAME_LENGTH = 100;

/**
 * This page's place in a room.
 * @typedef {{ route: Route, reference: RoomReference, name: string, user: string }} Seat
 */

export class RoomConnection {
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
  /** The room that the host names, or "". It is kept while the link is down. */
  room = "";

  #host;
  #identity;
  #routes;
  #forwarder;
  #roomCreator;
  /** @type {Listeners<[]>} */
  #seatListeners = new Listeners();
  /** @type {Listeners<[Update]>} */
  #updateListeners = new Listeners();
  /** @type {Listeners<[]>} */
  #routeListeners = new Listeners();
  /** @type {Listeners<[]>} */
  #previewListeners = new Listeners();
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
      connection: this,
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
   * Waits for the next update after which `condition` is true, or for the timeout if one is given.
   * @param {() => unknown} condition @param {number} [timeoutMs]
   */
  waitForUpdate(condition, timeoutMs) {
    return waitFor((listener) => this.onUpdate(listener), condition, timeoutMs);
  }

  // Rooms

  /** Creates a room with this user as its GM: on this page's own sidecar, or else on the built-in engine. */
  createRoom() {
    return this.#roomCreator.create();
  }

  /**
   * Creates a room on one of this page's own engines, with the contents that `moveOut` gives.
   * @protected
   * @param {Parameters<RoomCreator["move"]>[0]} engine @param {Parameters<RoomCreator["move"]>[1]} moveOut
   */
  createRoomWith(engine, moveOut) {
    return this.#roomCreator.move(engine, moveOut);
  }

  /**
   * Sends a request once. Without a seat it goes to this page's own sidecar, which answers what it can.
   * @protected
   * @template {keyof Hooks} Hook
   * @param {Hook} hook @param {Hooks[Hook]["keys"]} message
   */
  async request(hook, message) {
    if (!this.seat && !this.mayCreateRoom) return null;
    const route = this.seat?.route ?? this.#routes.own;
    const reply = await request(route.link, hook, message).catch(() => null);
    if (reply?.error?.code === "no_room" && this.seat?.route === route) this.#loseSeat();
    return reply;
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
    if (this.view.role === "gm") this.lastRoomAsGm = this.room;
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
    if (room !== this.room) {
      this.room = room;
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
