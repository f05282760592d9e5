// The other pages in the Udonarium room, and messages to them. Each page has a shared `PeerCursor` object, on which
// its shim writes the user that it is seated as.
/** @import { Peers } from "../../shim/host" */
/** @import { HostObject, Internals } from "./internals.js" */
import { Listeners } from "../../shim/listeners.js";
import { EVENT, PeerMessages } from "./peer-messages.js";

const USER_KEY = "engagementZonesUser";
const MAX_NAME_LENGTH = 100;

/** @implements {Peers} */
export class UdonariumPeers extends PeerMessages {
  #internals;
  /**
   * The peers who have been linked or heard since their link last closed. A cursor proves nothing: the host keeps one
   * for a while after its peer has left, and passes it on to those who join.
   * @type {Set<string>}
   */
  #present = new Set();
  /** @type {Listeners<[]>} */
  #arrivalListeners = new Listeners();
  /**
   * Each peer's announced user. It outlasts the cursor, which the host removes even if the peer is still heard.
   * @type {Map<string, string | null>}
   */
  #users = new Map();

  /** @param {Internals} internals */
  constructor(internals) {
    super(internals);
    this.#internals = internals;
    internals.on("DISCONNECT_PEER", (event) => this.#present.delete(event.data.peerId), 0);
    internals.on("CONNECT_PEER", (event) => this.#heard(event.data.peerId), 0);
    // A peer with no direct link is still in the room if other peers forward its broadcasts.
    for (const name of ["UPDATE_GAME_OBJECT", "CURSOR_MOVE", EVENT]) {
      internals.on(name, (event) => event.isSendFromSelf || this.#heard(event.sendFrom), 0);
    }
    for (const cursor of internals.objectsOf("PeerCursor").filter((each) => !each.isMine)) {
      this.#present.add(cursor.peerId);
      this.cursorUpdated(cursor);
    }
  }

  /** @param {string} peer */
  #heard(peer) {
    if (this.#present.has(peer)) return;
    this.#present.add(peer);
    this.#arrivalListeners.emit();
  }

  /** @param {() => void} listener */
  onArrival(listener) {
    return this.#arrivalListeners.add(listener);
  }

  get ownCursor() {
    return this.#internals.objectsOf("PeerCursor").find((cursor) => cursor.isMine);
  }

  /** @param {string} peer */
  cursorOf(peer) {
    return this.#otherCursors.find((cursor) => cursor.peerId === peer);
  }

  get #otherCursors() {
    const cursors = this.#internals.objectsOf("PeerCursor");
    return cursors.filter((cursor) => !cursor.isMine && this.#present.has(cursor.peerId));
  }

  /**
   * The part of a cursor that matters to the shim. Some forks update the rest many times a second.
   * @param {HostObject} cursor
   */
  static summary(cursor) {
    return `${cursor.name} ${cursor.peerId} ${announcedUser(cursor)} ${hasShim(cursor)}`;
  }

  /** @param {HostObject} cursor */
  cursorUpdated(cursor) {
    this.#users.set(cursor.peerId, announcedUser(cursor));
  }

  /** @param {string | null} user null says that this page has the shim, but no seat */
  announceUser(user) {
    const cursor = this.ownCursor;
    if (!cursor || (hasShim(cursor) && announcedUser(cursor) === user)) return;
    cursor.context.syncData[USER_KEY] = user;
    cursor.update();
  }

  /**
   * Whether a peer has a seat, and so reports its own drops.
   * @param {string} peer
   */
  reportsDrops(peer) {
    return this.#present.has(peer) && Boolean(this.#users.get(peer));
  }

  /**
   * The sidecar's user for one of the host's user ids, going by that peer's own claim.
   * @param {string} hostUserId
   */
  userOf(hostUserId) {
    const cursor = this.#otherCursors.find((other) => other.userId === hostUserId);
    return cursor ? announcedUser(cursor) : null;
  }

  get hasAnnounced() {
    const cursor = this.ownCursor;
    return cursor !== undefined && hasShim(cursor);
  }

  /** @returns {Record<string, string>} by the identifier of their cursor */
  guestNames() {
    const cursors = this.#otherCursors.filter((cursor) => !hasShim(cursor));
    return Object.fromEntries(cursors.map((cursor) => [cursor.identifier, nameOf(cursor)]));
  }

  /**
   * Returns a peer's name if they are a guest.
   * @param {"peerId" | "userId"} key @param {string} id
   */
  guestName(key, id) {
    const cursor = this.#internals.objectsOf("PeerCursor").find((each) => each[key] === id && !each.isMine);
    return cursor && !hasShim(cursor) ? nameOf(cursor) : undefined;
  }

  /**
   * Returns the host's user ids of everybody of this name, this page's user included.
   * @param {string} name
   * @returns {string[]}
   */
  hostUsersNamed(name) {
    const cursors = this.#internals.objectsOf("PeerCursor");
    return cursors.filter((cursor) => cursor.userId && nameOf(cursor) === name).map((cursor) => cursor.userId);
  }

  /** @type {Peers["onLeave"]} */
  onLeave(listener) {
    return this.#internals.on("DISCONNECT_PEER", (event) => listener(event.data.peerId));
  }
}

/** @param {HostObject} cursor @returns {string | null} */
function announcedUser(cursor) {
  const user = cursor.context.syncData[USER_KEY];
  return typeof user === "string" && /^\w{1,64}$/.test(user) ? user : null;
}

/** @param {HostObject} cursor */
function hasShim(cursor) {
  return USER_KEY in cursor.context.syncData;
}

/** The name as the engine keeps it. @param {HostObject} cursor */
export function nameOf(cursor) {
  return String(cursor.name).slice(0, MAX_NAME_LENGTH).trim().split(/\s+/).join(" ");
}
