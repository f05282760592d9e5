/** @import { HostToken, HostUser, Scale, Turn } from "../../shim/host" */
/** @import { Board, Piece } from "./board.js" */
/** @import { Account } from "./people.js" */
/** @import { Native, Seams } from "./seams.js" */
import { Fog } from "./fog.js";
import { inCells, setting } from "./seams.js";

/** The host's unit is free text. @type {[RegExp, Scale["cell_unit"], number][]} */
const UNITS = [
  [/^(ft|feet|foot|'|フィート)$/, "ft", 1],
  [/^(yds?|yards?|ヤード)$/, "ft", 3],
  [/^(m|met(re|er)s?|メートル)$/, "m", 1],
];

/** @param {Seams} seams @returns {Scale} */
export function scale(seams) {
  const text = String(setting(seams, "unitSizeUnit")).normalize("NFKC").trim().toLowerCase().replace(/\.$/, "");
  const [, unit, factor = 0] = UNITS.find(([pattern]) => pattern.test(text)) ?? [];
  const length = Number(setting(seams, "unitSize")) * factor;
  return unit && length > 0 ? { cell_unit: unit, cell_distance: length } : { cell_unit: "cell", cell_distance: 1 };
}

/** @param {Board} board @returns {Turn} */
export function turn(board) {
  const { state } = board.seams.initiativeStore;
  const actor = board.seams.initiativeStore.getActor();
  // The flag outlives a change of location; the list does not.
  if (!state.isActive || !state.locationData.length) return { round: 0, token: null };
  const piece = board.pieces.get(actor?.globalId) ?? board.find((shape) => shape.id === actor?.localId);
  // The host counts rounds from 0, which to the rules means that no turns run.
  return { round: Math.max(state.roundCounter, 0) + 1, token: piece?.id ?? null };
}

/** @param {Board} board @param {Account[]} accounts @returns {HostToken[]} */
export function tokens(board, accounts) {
  const { systems, initiativeStore } = board.seams;
  const players = accounts.filter((account) => account.role !== "gm");
  const watching = players.filter((account) => account.present);
  const fog = new Fog(board);
  const entries = new Map(initiativeStore.state.locationData.map((/** @type {Native} */ e) => [e.localId, e.effects]));
  return Array.from(board.pieces.values(), (piece) => {
    const { shape, base } = piece;
    const holders = [...new Set([shape.id, base.id])];
    const size = shape.getSize(setting(board.seams, "gridType"));
    const fields = holders.flatMap((id) => [...systems.customData.export(id), ...systems.trackers.export(id)]);
    const auras = systems.auras.getAll(shape.id, true).filter((/** @type {Native} */ aura) => aura.active);
    const effects = holders.flatMap((id) => entries.get(id) ?? []);
    const isStaged = shape.layerName === "dm";
    return {
      id: piece.id,
      at: inCells(shape.center),
      name: publicName(board, piece),
      size: Math.max(size.x, size.y),
      // An unticked box is an ability that the token lacks.
      sheet: fields.filter(({ value }) => value !== false).map(({ name, value }) => [name, String(value)]),
      buffs: [...auras, ...effects].map(({ name }) => name),
      start: { npc: !board.isPlayers(piece), party: "" },
      down: board.properties(piece).isDefeated,
      facts: {
        // An owner always sees their token, which on the DM layer nobody does.
        owner: isStaged ? null : owner(board, piece, players),
        hidden_from: isStaged ? "all" : watching.filter(({ name }) => !fog.shows(piece, name)).map(({ user }) => user),
      },
    };
  });
}

/** Menus and chat are read by players, so a name that the host keeps from them stays out. @param {Board} board @param {Piece} piece */
function publicName(board, piece) {
  const { name, nameVisible, showBadge } = board.properties(piece);
  const { groups } = board.seams.systems;
  const badge = showBadge && groups.getGroupId(piece.shape.id) ? ` ${groups.getBadgeCharacters(piece.shape.id)}` : "";
  return `${nameVisible ? name : piece.shape.text || "?"}${badge}`;
}

/** Of several, one who is here to answer. @param {Board} board @param {Piece} piece @param {Account[]} players */
function owner(board, piece, players) {
  const owners = players.filter(({ name }) => {
    const rights = board.seams.systems.access.getAccess(piece.base.id, name);
    return rights?.movement || rights?.edit;
  });
  return (owners.find(({ present, role }) => present && role === "player") ?? owners[0])?.user ?? null;
}

/** @param {Board} board @param {Account[]} accounts @returns {HostUser[]} */
export function users(board, accounts) {
  const now = turn(board);
  const takesTurns = now.round > 0 && setting(board.seams, "limitMovementDuringInitiative");
  const free = [...board.pieces.values()].filter(
    (piece) =>
      !board.properties(piece).isLocked && piece.shape.layerName !== "dm" && (!takesTurns || piece.id === now.token),
  );
  return accounts.map(({ user, name, role, present }) => ({
    user,
    name,
    role,
    present,
    moves: role === "player" ? free.filter(({ base }) => board.grants(base, name, "movement")).map(({ id }) => id) : [],
  }));
}
