// Gets the entries that an adapter adds to the context menu of a token or a terrain.
/** @import { Client } from "../connection/client.js" */
/** @import { Entry, GetWallMenu, Menu } from "../protocol" */
/** @import { Response } from "../connection/requests" */
/** @import { Targets } from "./targets.js" */
import { hasRevision2 } from "../connection/revision.js";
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
  return entriesOf(client, await client.fetchMenu(token, targets.list()));
}

/**
 * Returns the title of a terrain's menu, which only a GM has.
 * @param {Client} client
 */
export function wallMenuTitles({ activeView: view }) {
  return view?.role === "gm" && hasRevision2(view) ? view.menus.slice(0, 1) : [];
}

/**
 * Returns a terrain's menu.
 * @param {Client} client @param {GetWallMenu} object
 */
export async function fetchWallMenu(client, object) {
  return entriesOf(client, await client.fetchWallMenu(object));
}

/** @param {Client} client @param {Response<Menu> | null} reply @returns {Entry[]} */
function entriesOf(client, reply) {
  if (reply?.result) return reply.result.entries;
  const reason = reply?.error?.message ?? strings.disconnected;
  return (client.view?.menus ?? []).map((label) => ({ label, entries: [{ label: "…", why: reason }] }));
}
