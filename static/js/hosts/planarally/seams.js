/** @import { Point } from "../../shim/protocol" */

/**
 * Something of PlanarAlly's own, for which there are no types. `findSeams` checks what we use of it.
 * @typedef {any} Native
 */

/** @typedef {Record<"systems" | "state" | "idMap" | "getGlobalId" | "initiativeStore" | "visionState" | "toolMap", Native>} Seams */

/** World units, at any zoom. */
export const CELL = 50;

// These come from `window`, not from `initGame`: the host skips that event for all but the first campaign of a visit.
const NEEDED = [
  "getGlobalId",
  "idMap.get",
  "initiativeStore.getActor",
  "state.client.raw.clientIds",
  "state.floors.currentLayer",
  "state.game.reactive",
  "state.locationSettings.raw.unitSizeUnit",
  "state.players.raw.players",
  "state.position.readonly",
  "state.chat.raw.messages",
  "state.ui.mutableReactive.shapeContextMenuEntries",
  "systems.access.getAccess",
  "systems.auras.getAll",
  "systems.chat.addMessage",
  "systems.client.sendViewportInfo",
  "systems.customData.export",
  "systems.floors.getLayer",
  "systems.groups.getBadgeCharacters",
  "systems.players.getCurrentPlayer",
  "systems.properties.export",
  "systems.selected.set",
  "systems.trackers.export",
  "toolMap.Select.isActiveTool",
  "visionState.getBlockers",
];

/** @returns {Seams | null} null for a version that lacks one */
export function findSeams() {
  /** @type {Native} */
  const page = window;
  const lacks = (/** @type {string} */ path) =>
    path.split(".").reduce((owner, key) => owner?.[key], page) === undefined;
  return NEEDED.some(lacks) ? null : page;
}

/** The value that holds in this location. @param {Seams} seams @param {string} name */
export const setting = (seams, name) => seams.state.locationSettings.raw[name]?.value;

/** @param {{ x: number, y: number }} point @returns {Point} */
export const inCells = ({ x, y }) => [x / CELL, y / CELL];
