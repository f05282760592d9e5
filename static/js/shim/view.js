/** @import { Point, Update, View, ZoneView } from "./protocol" */

/**
 * @param {View | null} view
 * @param {Update} update
 * @returns {View}
 */
export function updated(view, update) {
  const old = update.whole ? null : view;
  const zones = patched(Object.fromEntries((old?.zones ?? []).map((zone) => [zone.id, zone])), update.zones);
  const tokens = patched(old?.tokens ?? {}, update.tokens);
  return /** @type {View} */ ({ ...old, ...update.view, tokens, zones: Object.values(zones) });
}

/**
 * With no prototype, since a token may be called "constructor".
 * @template T
 * @param {Record<string, T>} entries
 * @param {Record<string, T | null>} changes
 * @returns {Record<string, T>}
 */
function patched(entries, changes) {
  const result = Object.assign(Object.create(null), entries, changes);
  for (const [key, entry] of Object.entries(changes)) if (entry === null) delete result[key];
  return result;
}

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** Hosts round to whole pixels. @param {Point} a @param {Point} b */
export const isSamePlace = (a, b) => distance(a, b) < 0.03;
