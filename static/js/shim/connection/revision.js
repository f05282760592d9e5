// An engine refuses keys that it does not know, and a player's shim may be newer than the GM's engine.
/** @import { View } from "../protocol" */

/**
 * Whether the engine takes a token's `palette` and `placed_by`, a drop's `dismount`, and the values with which the
 * panels `engage` and `line_of_fire` open by themselves.
 * @param {View | null} view
 */
export function hasRevision1(view) {
  return (view?.revision ?? 0) >= 1;
}

/**
 * Whether the engine takes walls, sights, a token's `elevation`, `route`, `stop_clear`, a panel's `known`, the
 * fight panel's `selected` and a `down` that is a `step`.
 * @param {View | null} view
 */
export function hasRevision2(view) {
  return (view?.revision ?? 0) >= 2;
}
