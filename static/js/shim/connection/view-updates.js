// Builds the user's view from the sidecar's updates, each of which contains only what changed.
/** @import { Update, View } from "../protocol" */

/**
 * Returns the view after an update. The old view is not changed.
 * @param {View | null} view @param {Update} update
 * @returns {View}
 */
export function applyUpdate(view, update) {
  const old = update.whole ? null : view;
  const oldZones = Object.fromEntries((old?.zones ?? []).map((zone) => [zone.id, zone]));
  const zones = applyChanges(oldZones, update.zones);
  const tokens = applyChanges(old?.tokens ?? {}, update.tokens);
  return /** @type {View} */ ({ ...old, ...update.view, tokens, zones: Object.values(zones) });
}

/**
 * @template T
 * @param {Record<string, T>} entries
 * @param {Record<string, T | null>} changes null removes an entry
 * @returns {Record<string, T>}
 */
function applyChanges(entries, changes) {
  // No prototype, because a token's id may be "constructor".
  const result = Object.assign(Object.create(null), entries, changes);
  for (const [key, entry] of Object.entries(changes)) {
    if (entry === null) delete result[key];
  }
  return result;
}
