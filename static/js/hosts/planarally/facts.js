// Reads what PlanarAlly decides and the table sync reports: the scale, the tokens, the users and what they see.
/** @import { HostToken, HostUser, Scale, Turn } from "../../shim/host" */
/** @import { SightStep } from "../../shim/protocol" */
/** @import { Board, Piece } from "./board.js" */
/** @import { Account } from "./accounts.js" */
/** @import { HostObject, Internals } from "./internals.js" */
import { Fog } from "./fog.js";
import { parseScale } from "./formats.js";
import { toCells } from "./geometry.js";
import { locationSetting } from "./internals.js";

/**
 * Returns the length of a cell in this location.
 * @param {Internals} internals
 * @returns {Scale}
 */
export function scale(internals) {
  return parseScale(locationSetting(internals, "unitSize"), locationSetting(internals, "unitSizeUnit"));
}

/**
 * Returns the tokens, each with its owner and the players from whom it is hidden.
 * @param {Board} board @param {Account[]} accounts
 * @returns {HostToken[]}
 */
export function tokens(board, accounts) {
  const { systems, initiativeStore } = board.internals;
  const players = accounts.filter((account) => account.role !== "gm");
  const fog = new Fog(board);
  const initiativeEffects = new Map(
    initiativeStore.state.locationData.map((/** @type {HostObject} */ entry) => [entry.globalId, entry.effects]),
  );
  return Array.from(board.pieces.values(), (piece) => {
    const { shape, base } = piece;
    const shapeIds = [...new Set([shape.id, base.id])];
    const fields = shapeIds.flatMap((id) => [...systems.customData.export(id), ...systems.trackers.export(id)]);
    const auras = systems.auras.getAll(shape.id, true).filter((/** @type {HostObject} */ aura) => aura.active);
    const effects = shapeIds.flatMap((id) => initiativeEffects.get(board.internals.getGlobalId(id)) ?? []);
    return {
      id: piece.id,
      at: toCells(shape.center),
      name: publicName(board, piece),
      size: board.sizeOf(piece),
      // An unticked box is an ability that the token lacks.
      sheet: fields.filter(({ value }) => value !== false).map(({ name, value }) => [name, String(value)]),
      buffs: [...auras, ...effects].map(({ name }) => name),
      start: { npc: !board.belongsToPlayers(piece), party: "" },
      down: board.properties(piece).isDefeated,
      facts: {
        owner: owner(board, piece, players),
        co_owners: players
          .filter(({ role, name }) => role === "player" && board.hasRight(base, name, "movement"))
          .map(({ user }) => user),
        hidden_from: hiddenFrom(board, fog, piece, players),
      },
    };
  });
}

/**
 * Returns what each player in the location sees, unless there is no fog.
 * @param {Board} board @param {Account[]} accounts
 * @returns {Record<string, SightStep[]>}
 */
export function sights(board, accounts) {
  const fog = new Fog(board);
  const players = accounts.filter(({ role, present }) => role !== "gm" && present);
  return Object.fromEntries(
    players.flatMap(({ user, name }) => {
      const sight = fog.sightOf(name);
      return sight ? [[user, sight]] : [];
    }),
  );
}

/**
 * Whether any player in the location cannot see the token.
 * @param {Board} board @param {Piece} piece @param {Account[]} accounts
 */
export function isHiddenFromAnybodyHere(board, piece, accounts) {
  const fog = new Fog(board);
  return accounts.some(({ role, present, name }) => role !== "gm" && present && !fog.isVisibleTo(piece, name));
}

/**
 * Fog counts only for the players who are here: an absent one, who lights nothing, would hide every token from chat.
 * @param {Board} board @param {Fog} fog @param {Piece} piece @param {Account[]} players
 * @returns {string[] | "all"}
 */
function hiddenFrom(board, fog, piece, players) {
  const { isInvisible } = board.properties(piece);
  const hidden = players.filter(({ name, present }) => (present || isInvisible) && !fog.isVisibleTo(piece, name));
  return isInvisible && hidden.length === players.length ? "all" : hidden.map(({ user }) => user);
}

/** Players read menus and chat, so a name that the host hides from them is not used. @param {Board} board @param {Piece} piece */
function publicName(board, piece) {
  const { name, nameVisible, showBadge } = board.properties(piece);
  const { groups } = board.internals.systems;
  const groupBadge =
    showBadge && groups.getGroupId(piece.shape.id) ? ` ${groups.getBadgeCharacters(piece.shape.id)}` : "";
  return `${nameVisible ? name : piece.shape.text || "?"}${groupBadge}`;
}

/** Of several owners, prefers one who is present to answer prompts. @param {Board} board @param {Piece} piece @param {Account[]} players */
function owner(board, piece, players) {
  const owners = players.filter(({ name }) => {
    const rights = board.internals.systems.access.getAccess(piece.base.id, name);
    return rights?.movement || rights?.edit;
  });
  return (owners.find(({ present, role }) => present && role === "player") ?? owners[0])?.user ?? null;
}

/**
 * Returns the accounts, each with the tokens that the host lets it move now.
 * @param {Board} board @param {Account[]} accounts @param {Turn} turn
 * @returns {HostUser[]}
 */
export function users(board, accounts, turn) {
  // The host applies this limit only while its INI toggle is on.
  const isLimitedToTurn =
    turn.round > 0 &&
    board.internals.initiativeStore.state.isActive &&
    locationSetting(board.internals, "limitMovementDuringInitiative");
  const movable = [...board.pieces.values()].filter(
    (piece) => !board.properties(piece).isLocked && (!isLimitedToTurn || piece.id === turn.token),
  );
  return accounts.map(({ user, name, role, present }) => ({
    user,
    name,
    role,
    present,
    moves:
      role === "player" ? movable.filter(({ base }) => board.hasRight(base, name, "movement")).map(({ id }) => id) : [],
  }));
}
