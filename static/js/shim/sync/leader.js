// The condition under which this page may read the host's table and write to it on the room's behalf.
/** @import { Client } from "../connection/client.js" */
/** @import { Host } from "../host" */

/**
 * Returns the view and the room reference if this page is the leader and its table is fully loaded, or else null.
 * Ask again after every `await`, because either can change.
 * @param {Host} host @param {Client} client
 */
export function leaderState(host, client) {
  const { isLeader, seat, view } = client;
  if (!isLeader || !seat || !view || !host.isLoaded()) return null;
  return { view, reference: seat.reference };
}
