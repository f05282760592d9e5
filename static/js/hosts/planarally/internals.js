// Finds the private objects of a running PlanarAlly, which it puts on `window`.

/**
 * An object of PlanarAlly's, for which there are no types. `findInternals` checks for what the adapter uses.
 * @typedef {any} HostObject
 */

/** @typedef {Record<"systems" | "state" | "idMap" | "getGlobalId" | "getLocalId" | "initiativeStore" | "visionState" | "toolMap", HostObject>} Internals */

// These come from `window`, not from `initGame`: the host skips that event for all but a page's first campaign.
const REQUIRED_PATHS = [
  "getGlobalId",
  "getLocalId",
  "idMap.get",
  "initiativeStore.getActor",
  "initiativeStore.getDataSet",
  "state.client.raw.clientIds",
  "state.floors.currentLayer",
  "state.game.reactive",
  "state.locationSettings.raw.unitSizeUnit",
  "state.playerSettings.raw.invertAlt",
  "state.players.raw.players",
  "state.position.readonly",
  "state.properties.reactive.data",
  "state.selected.reactive.selected",
  "state.chat.raw.messages",
  "state.ui.mutableReactive.shapeContextMenuEntries",
  "systems.access.getAccess",
  "systems.access.hasAccessTo",
  "systems.auras.getAll",
  "systems.chat.addMessage",
  "systems.client.sendViewportInfo",
  "systems.customData.export",
  "systems.door.isDoor",
  "systems.floors.getLayer",
  "systems.groups.getBadgeCharacters",
  "systems.players.getCurrentPlayer",
  "systems.properties.export",
  "systems.properties.setIsInvisible",
  "systems.selected.set",
  "systems.tp.checkTeleport",
  "systems.trackers.export",
  "toolMap.Draw",
  "toolMap.Select.isActiveTool",
  "visionState.getBlockers",
  "visionState.triangulateShape",
];

/**
 * Returns the host's objects, or null in a version that lacks any that the adapter needs.
 * @returns {Internals | null}
 */
export function findInternals() {
  /** @type {HostObject} */
  const page = window;
  const isMissing = (/** @type {string} */ path) =>
    path.split(".").reduce((owner, key) => owner?.[key], page) === undefined;
  return REQUIRED_PATHS.some(isMissing) ? null : page;
}

/**
 * Returns the value of one of the host's settings in the current location.
 * @param {Internals} internals @param {string} name
 */
export function locationSetting(internals, name) {
  return internals.state.locationSettings.raw[name]?.value;
}
