/** @import { Peers } from "../../shim/host" */
/** @import { Native, Seams } from "./seams.js" */

const EVENT = "ENGAGEMENT_ZONES";
const USER_KEY = "engagementZonesUser";

/**
 * The people at the table, each of whom has a cursor object, and the bus between their pages.
 * @implements {Peers}
 */
export class Company {
  /** A cursor outlives its peer by half a minute. @type {Set<string>} */
  #left = new Set();

  /** @param {Seams} seams */
  constructor(seams) {
    this.seams = seams;
    seams.on("DISCONNECT_PEER", (event) => this.#left.add(event.data.peerId), 0);
    seams.on("CONNECT_PEER", (event) => this.#left.delete(event.data.peerId), 0);
  }

  get me() {
    return this.seams.all("PeerCursor").find((cursor) => cursor.isMine);
  }

  get #others() {
    return this.seams.all("PeerCursor").filter((cursor) => !cursor.isMine && !this.#left.has(cursor.peerId));
  }

  /** All that the shim cares about in a cursor, which some forks update many times a second. @param {Native} cursor */
  static summary(cursor) {
    return `${cursor.name} ${cursor.peerId} ${userOf(cursor)}`;
  }

  /** @param {string | null} user */
  announce(user) {
    const { me } = this;
    if (!me || userOf(me) === user) return;
    me.context.syncData[USER_KEY] = user;
    me.update();
  }

  /** @param {string} peer */
  reportsDrops(peer) {
    return this.#others.some((cursor) => cursor.peerId === peer && userOf(cursor));
  }

  /** Our user for another peer's id in the host. It is that peer's own claim. @param {string} hostUser */
  userFor(hostUser) {
    const cursor = this.#others.find((each) => each.userId === hostUser);
    return cursor ? userOf(cursor) : null;
  }

  strangers() {
    return this.#others.filter((cursor) => !userOf(cursor)).map((cursor) => String(cursor.name).slice(0, 100));
  }

  /** Never to one peer: without a direct link the host would drop that in silence. @param {object} message */
  broadcast(message) {
    this.seams.bus.call(EVENT, message);
  }

  /** @type {Peers["onMessage"]} */
  onMessage(listener) {
    return this.seams.on(EVENT, (event) => event.isSendFromSelf || listener(Object(event.data), event.sendFrom));
  }

  /** @type {Peers["onLeave"]} */
  onLeave(listener) {
    return this.seams.on("DISCONNECT_PEER", (event) => listener(event.data.peerId));
  }
}

/** @param {Native} cursor @returns {string | null} */
function userOf(cursor) {
  const user = cursor.context.syncData[USER_KEY];
  return typeof user === "string" && /^\w{1,64}$/.test(user) ? user : null;
}
