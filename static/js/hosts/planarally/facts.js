// Reads what PlanarAlly decides and the table sync reports: the scale, the turn, the tokens and the users.
/** @import { HostToken, HostUser, Scale, Turn } from "../../shim/host" */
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
 * Returns the round, and the token whose turn it is in the host's initiative.
 * @param {Board} board
 * @returns {Turn}
 */
export function turn(board) {
  const { state } = board.internals.initiativeStore;
  const actor = board.internals.initiativeStore.getActor();
  // `isActive` stays set after a change of location, but the list is emptied.
  if (!state.isActive || !state.locationData.length) return { round: 0, token: null };
  const piece = board.pieces.get(actor?.globalId) ?? board.find((shape) => shape.id === actor?.localId);
  // The host counts rounds from 0, which to the rules means that turns are not being taken.
  return { round: Math.max(state.roundCounter, 0) + 1, token: piece?.id ?? null };
}

/**
 * Returns the tokens, each with its owner and the players from whom it is hidden.
 * @param {Board} board @param {Account[]} accounts
 * @returns {HostToken[]}
 */
export function tokens(board, accounts) {
  const { systems, initiativeStore } = board.internals;
  const players = accounts.filter((account) => account.role !== "gm");
  const presentPlayers = players.filter((account) => account.present);
  const fog = new Fog(board);
  const initiativeEffects = new Map(
    initiativeStore.state.locationData.map((/** @type {HostObject} */ entry) => [entry.localId, entry.effects]),
  );
  return Array.from(board.pieces.values(), (piece) => {
    const { shape, base } = piece;
    const shapeIds = [...new Set([shape.id, base.id])];
    const size = shape.getSize(locationSetting(board.internals, "gridType"));
    const fields = shapeIds.flatMap((id) => [...systems.customData.export(id), ...systems.trackers.export(id)]);
    const auras = systems.auras.getAll(shape.id, true).filter((/** @type {HostObject} */ aura) => aura.active);
    const effects = shapeIds.flatMap((id) => initiativeEffects.get(id) ?? []);
    const isOnDmLayer = shape.layerName === "dm";
    return {
      id: piece.id,
      at: toCells(shape.center),
      name: publicName(board, piece),
      size: Math.max(size.x, size.y),
      // An unticked box is an ability that the token lacks.
      sheet: fields.filter(({ value }) => value !== false).map(({ name, value }) => [name, String(value)]),
      buffs: [...auras, ...effects].map(({ name }) => name),
      start: { npc: !board.belongsToPlayers(piece), party: "" },
      down: board.properties(piece).isDefeated,
      facts: {
        // The rules always show a token to its owner, so one on the DM layer must have none.
        owner: isOnDmLayer ? null : owner(board, piece, players),
        hidden_from: isOnDmLayer
          ? "all"
          : presentPlayers.filter(({ name }) => !fog.isVisibleTo(piece, name)).map(({ user }) => user),
      },
    };
  });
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
 * @param {Board} board @param {Account[]} accounts
 * @returns {HostUser[]}
 */
export function users(board, accounts) {
  const currentTurn = turn(board);
  const isLimitedToTurn = currentTurn.round > 0 && locationSetting(board.internals, "limitMovementDuringInitiative");
  const movable = [...board.pieces.values()].filter(
    (piece) =>
      !board.properties(piece).isLocked &&
      piece.shape.layerName !== "dm" &&
      (!isLimitedToTurn || piece.id === currentTurn.token),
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
