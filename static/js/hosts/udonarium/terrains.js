// The terrain on the table that is shown: as walls for the rules, and as surfaces to stand and to draw on.
/** @import { Surface, WallRole } from "../../shim/host" */
/** @import { Point, Wall } from "../../shim/protocol" */
/** @import { Block } from "./geometry.js" */
/** @import { HostObject, Internals } from "./internals.js" */
import { debounce } from "../../shim/scheduling.js";
import { blockCorners, groundHeight, heightInCells, isOverhead, planeOf, slopeRise } from "./geometry.js";
import { mirrorKeyOf } from "./mirror.js";
import { wallsOf } from "./stairs.js";

// A copy of the terrain, and a save file, keep this attribute.
const ROLE_ATTRIBUTE = "engagementZonesWall";
/** @type {WallRole[]} */
const CHOSEN_ROLES = ["wall", "none", "cover"];
// The host has no event for the end of a peer's drag, so it counts as over after this pause.
const REMOTE_DRAG_PAUSE_MS = 700;

export class Terrains {
  #internals;
  /** @type {Block[] | null} */
  #cachedBlocks = null;
  /** @type {Wall[] | null} */
  #cachedWalls = null;
  #isPeerDragging = false;

  /** @param {Internals} internals @param {() => void} onChanged */
  constructor(internals, onChanged) {
    this.#internals = internals;
    const changed = () => {
      this.#cachedBlocks = null;
      this.#cachedWalls = null;
      onChanged();
    };
    const endPeerDragSoon = debounce(REMOTE_DRAG_PAUSE_MS, () => {
      this.#isPeerDragging = false;
      changed();
    });
    internals.on("UPDATE_GAME_OBJECT", ({ data, isSendFromSelf }) => {
      const object = internals.objects.get(data.identifier);
      if (!object || !(isPartOfTerrain(object) || object === internals.tableSelecter)) return;
      if (!isSendFromSelf) {
        this.#isPeerDragging = true;
        endPeerDragSoon();
      }
      changed();
    });
    for (const name of ["DELETE_GAME_OBJECT", "SELECT_GAME_TABLE"]) internals.on(name, changed);
  }

  get #blocks() {
    const terrains = /** @type {HostObject[]} */ (this.#internals.table.terrains ?? []);
    this.#cachedBlocks ??= terrains.map(toBlock).filter(({ corners }) => corners.flat().every(Number.isFinite));
    return this.#cachedBlocks;
  }

  /** @returns {Wall[] | undefined} */
  walls() {
    if (this.#isPeerDragging) return undefined;
    this.#cachedWalls ??= wallsOf(this.#blocks);
    return this.#cachedWalls;
  }

  /** The tops that are in play, which one overhead is only while somebody is up there. @returns {Surface[]} */
  surfaces() {
    const characters = /** @type {HostObject[]} */ (this.#internals.table.characters ?? []);
    const highest = Math.max(0, ...characters.map((piece) => heightInCells(Number(piece.posZ), 0)));
    return this.#blocks
      .filter((block) => block.hasFloor && block.top > 0 && !isOverhead(block, highest))
      .map((block) => ({ corners: block.corners, plane: planeOf(block), isOnFloor: block.bottom <= 0 }));
  }

  /**
   * The height, in cells, at which something that comes from `elevation` stands at this point.
   * @param {Point} at @param {number} [elevation]
   */
  groundHeight(at, elevation = 0) {
    return groundHeight(this.#blocks, at, elevation);
  }

  /** What decides whether a terrain is a wall. @param {HostObject} terrain */
  static describe(terrain) {
    const { top, bottom, role, hasSides, rise } = toBlock(terrain);
    return { top, bottom, role, upright: hasSides && !rise };
  }

  /** Sets the role of a terrain, and of the others that are selected with it. @param {HostObject} terrain @param {WallRole} role */
  setRole(terrain, role) {
    const selected = /** @type {HostObject[]} */ (this.#internals.table.selectionService?.objects ?? []);
    for (const each of selected.includes(terrain) ? selected : [terrain]) {
      if (each.aliasName === "terrain") each.setAttribute(ROLE_ATTRIBUTE, role);
    }
  }
}

/**
 * The height, in cells, of a character's or a terrain's base. Only the forks have an altitude.
 * @param {HostObject} object
 */
export function elevationOf(object) {
  // Lily's own getter would add the node to an object that lacks it.
  const altitude = "altitude" in object ? object.commonDataElement?.getFirstElementByName("altitude")?.value : 0;
  return heightInCells(Number(object.posZ), Number(altitude));
}

/** @param {HostObject} terrain @returns {Block} */
function toBlock(terrain) {
  const [x, y, width, depth, height, rotate] = [
    terrain.location.x,
    terrain.location.y,
    terrain.width,
    terrain.depth,
    terrain.height,
    terrain.rotate,
  ].map(Number);
  const bottom = elevationOf(terrain);
  return {
    corners: blockCorners({ x, y, width, depth, rotate }),
    bottom,
    top: heightInCells(0, bottom + height),
    hasFloor: terrain.hasFloor,
    hasSides: terrain.hasWall,
    rise: terrain.isSlope ? slopeRise({ width, depth, height, rotate, direction: terrain.slopeDirection }) : null,
    role: CHOSEN_ROLES.find((role) => role === terrain.getAttribute(ROLE_ATTRIBUTE)) ?? "auto",
  };
}

/** Whether it is a terrain or one of its data nodes, apart from those of the mirror. @param {HostObject} object */
function isPartOfTerrain(object) {
  let owner = object;
  while (owner?.aliasName === "data") owner = owner.parent;
  return owner?.aliasName === "terrain" && !mirrorKeyOf(owner);
}
