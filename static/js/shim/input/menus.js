// Gets the entries that an adapter adds to a token's context menu.
/** @import { Client } from "../connection/client.js" */
/** @import { Entry } from "../protocol" */
/** @import { Targets } from "./targets.js" */
import { strings } from "../strings.js";

const NEW_TOKEN_TIMEOUT_MS = 3000;

/**
 * Returns a token's menus. If the sidecar gives none, each has one disabled entry that says why.
 * @param {Client} client @param {Targets} targets @param {string} token
 * @returns {Promise<Entry[]>}
 */
export async function fetchMenu(client, targets, token) {
  // A token that was created or loaded a moment ago is about to be synced.
  const isInView = () => client.view?.tokens[token];
  if (!isInView()) await client.waitForUpdate(isInView, NEW_TOKEN_TIMEOUT_MS);
  const reply = await client.fetchMenu(token, targets.list());
  if (reply?.result) return reply.result.entries;
  const reason = reply?.error?.message ?? strings.disconnected;
  return (client.view?.menus ?? []).map((label) => ({ label, entries: [{ label: "…", why: reason }] }));
}
