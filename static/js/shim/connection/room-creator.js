// Creates a room on one of this page's own engines: an empty one, or one that is moved there from another engine.
// It publishes the room's reference, and the connection then takes its seat there as in any other room.
/** @import { Host, RoomReference } from "../host" */
/** @import { Identity } from "./identity.js" */
/** @import { Hooks, Response } from "./requests" */
/** @import { RoomConnection } from "./room-connection.js" */
/** @import { Route } from "./route.js" */
/** @import { Routes } from "./routes.js" */
import { strings } from "../strings.js";
import { request } from "./request.js";
import { asSharedAddress } from "./room-reference.js";
import { waitFor } from "./wait-for.js";

const FIND_SIDECAR_TIMEOUT_MS = 8000;

/**
 * @typedef {object} Parts
 * @property {Host} host
 * @property {RoomConnection} connection
 * @property {Identity} identity
 * @property {Routes} routes
 * @property {(listener: () => void) => () => void} onRouteChange returns the function that unsubscribes
 * @property {(route: Route, sidecar: Parameters<Identity["secretFor"]>[0]) => Hooks["enter"]["keys"]} enterMessage
 *   builds the request for a new room
 * @property {(message: string) => void} setRefusal records why the engine has refused this page, or ""
 */

export class RoomCreator {
  #parts;
  #isCreating = false;

  /** @param {Parts} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  /** Creates an empty room, unless this user may not or one is being created already. */
  async create() {
    const { host, connection, routes, setRefusal } = this.#parts;
    if (this.#isCreating || !connection.mayCreateRoom) return;
    this.#isCreating = true;
    try {
      const before = host.roomReference()?.room;
      const route = await routes.connect(connection.hasSidecar ? "sidecar" : "builtIn");
      // Somebody else's room may have arrived, or come back, while the engine started.
      if (!route || connection.seat || host.roomReference()?.room !== before) return;
      // A GM who has joined somebody else's room in the host has no reference there, but has brought the fight along.
      const reply = await this.#enterNewRoom(route, { replaces: before ?? connection.lastRoomAsGm });
      setRefusal(reply.error?.message ?? "");
      await connection.refreshSeat();
    } finally {
      this.#isCreating = false;
    }
  }

  /**
   * Creates a room with the contents of the current one.
   * @param {"sidecar" | "builtIn"} engine
   * @param {() => Promise<Response<{ contents: string }>>} moveOut asks the room's engine for those contents
   * @returns {Promise<string>} why the room stays where it was, or ""
   */
  async move(engine, moveOut) {
    const { connection, routes, onRouteChange } = this.#parts;
    // The popup has its own link, and may find a sidecar that has just started before this page does.
    const isReachable = () => engine !== "sidecar" || connection.hasSidecar;
    if (!isReachable()) await waitFor(onRouteChange, isReachable, FIND_SIDECAR_TIMEOUT_MS);
    const route = await routes.connect(engine);
    const room = connection.seat?.reference.room;
    if (!route || !room || route === connection.seat?.route) return connection.refusal || strings.notMoved;
    const packed = await moveOut();
    if (!packed.result) return packed.error?.message ?? strings.notMoved;
    const reply = await this.#enterNewRoom(route, { replaces: room, movedFrom: room }, packed.result.contents);
    await connection.refreshSeat();
    return reply.error?.message ?? "";
  }

  /**
   * Enters a new room, and publishes its reference.
   * @param {Route} route @param {Pick<RoomReference, "replaces" | "movedFrom">} origin
   * @param {string} [contents] of a room that is being moved
   * @returns {Promise<Response<{ room?: string | null }>>}
   */
  async #enterNewRoom(route, origin, contents) {
    const { host, identity, routes, enterMessage } = this.#parts;
    const builtIn = route === routes.own ? undefined : true;
    const place = { key: route.key ?? "", address: asSharedAddress(route.address), builtIn, ...origin };
    const message = { ...enterMessage(route, place), contents };
    const reply = await request(route.link, "enter", message).catch(() => null);
    const room = reply?.result?.room;
    // Pinned now, because the GM's secret depends on the address and a host may drop that from the reference.
    if (room) host.publishRoomReference(identity.pin({ room, made: Date.now(), ...place }));
    return reply ?? { ok: false, error: { code: "offline", message: strings.disconnected } };
  }
}
