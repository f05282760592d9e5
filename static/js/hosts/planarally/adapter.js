// The adapter for PlanarAlly: builds the `Host`, and passes the host's events to the shim. PlanarAlly calls a GM a DM.
/** @import { OnDemandLink } from "../../shim/connection/on-demand-link.js" */
/** @import { Host, Turn } from "../../shim/host" */
/** @import { Piece } from "./board.js" */
/** @import { HostObject, Internals } from "./internals.js" */
import { addStyle } from "../../shim/render/add-style.js";
import { debounce } from "../../shim/scheduling.js";
import { start } from "../../shim/start.js";
import { CampaignAccounts } from "./accounts.js";
import { Board } from "./board.js";
import * as facts from "./facts.js";
import { escapeMarkdown } from "./formats.js";
import style from "./host.css";
import { HostSocket } from "./host-socket.js";
import { watchLocation } from "./location-lifecycle.js";
import { createSettingsButton, extendMenu } from "./menu.js";
import { ModData } from "./mod-data.js";
import { Moves } from "./moves.js";
import { OverlayMount } from "./overlay-mount.js";
import { LocationPeers } from "./peers.js";
import { RoomReferences } from "./room-references.js";
import { stopAtWalls } from "./walls.js";

// The host's events that change nothing that the rules read.
const IRRELEVANT_EVENTS = /^(DataBlock|Chat|Dice|Note|Logic)\.|^Client\.(Move|Viewport|Options|Offset)/;
// A new round comes as two messages, and between them the previous token still has the turn.
const TURN_DELAY_MS = 150;
// The chat's column for authors is too narrow for the plugin's name.
const CHAT_AUTHOR = "⚔";
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/**
 * Starts the shim.
 * @param {Internals} internals @param {OnDemandLink} link to this page's own sidecar
 * @returns {() => void} to be called whenever the host loads the mod
 */
export function attach(internals, link) {
  const socket = new HostSocket();
  const board = new Board(internals);
  const modData = new ModData(socket);
  const moves = new Moves(board, socket);
  const overlayMount = new OverlayMount(board);
  const accounts = new CampaignAccounts(internals, modData, () => shim.tableChanged());
  const peers = new LocationPeers(modData, socket, () => shim.contextChanged());
  const roomReferences = new RoomReferences(modData, accounts, () => shim.contextChanged());
  let isInLocation = false;
  /** @type {Turn} */
  let turn = { round: 0, token: null };

  /** @type {Host} */
  const host = {
    has: ["owners", "hiding", "turns", "scale", "roles", "down"],
    storage: accounts.storage,
    dragsWithAlt: true,
    userName: () => accounts.currentPlayer?.name ?? "",
    accounts: {
      currentUser: () => accounts.currentUser(),
      isGm: () => accounts.isGm(),
      hasGm: () => peers.seated.some((peer) => peer.isDm),
      requestConfirmation: (browserId) => accounts.requestConfirmation(browserId),
      confirmedBrowsers: () => accounts.confirmedBrowsers(),
      users: () => facts.users(board, accounts.all),
    },

    // A player's page never counts as loaded, so it reports and moves nothing even if a sidecar makes it the leader.
    isLoaded: () => isInLocation && accounts.isGm(),
    tokens: () => facts.tokens(board, accounts.all),
    bounds: () => null,
    scale: () => facts.scale(internals),
    turn: () => turn,
    position: (token) => board.position(token),
    isDragging: (token) => moves.isDragging(token),
    place(token, at) {
      moves.place(token, at);
      // The token may have moved into the fog, or out of it.
      shim.tableChanged();
    },
    postChat(line, lineId) {
      if (internals.state.chat.raw.messages.some((/** @type {HostObject} */ message) => message.id === lineId)) return;
      internals.systems.chat.addMessage(lineId, CHAT_AUTHOR, [escapeMarkdown(line.text ?? "")], true);
    },

    mountOverlay(layer) {
      overlayMount.overlay = layer;
    },
    isOnTable: ({ target }) => target instanceof HTMLCanvasElement && target.parentElement?.id === "layers",
    tokenAt(event) {
      if (!internals.toolMap.Select.isActiveTool.value) return null;
      const piece = board.piecesAt(board.toTable(event.clientX, event.clientY)).find(({ id }) => shim.tokenView(id));
      return piece && !board.properties(piece).isLocked ? piece.id : null;
    },
    toTable: (x, y) => board.toTable(x, y),
    toScreen: (at) => board.toScreen(at),
    snap: (at, size) => board.snap(at, size),
    stopAtWalls: (token, from, to) => stopAtWalls(board, token, from, to),
    blockDrag(token) {
      // The host will not see this press, so the adapter selects the token for it.
      const piece = board.pieces.get(token);
      if (piece && !board.selection.includes(piece)) board.select(piece);
      const listeners = new AbortController();
      for (const name of ["mousedown", "touchstart"]) {
        addEventListener(name, (event) => event.stopPropagation(), { capture: true, signal: listeners.signal });
      }
      return () => listeners.abort();
    },
    selection: () => board.selection.map(({ id }) => id),

    roomReference: () => roomReferences.current,
    publishRoomReference: (reference) => roomReferences.publish(reference),
    peers,
    announceUser: (user) => peers.setSeated(user !== null),
  };

  const shim = start(host, link.open);
  const settingsButton = createSettingsButton(shim);
  addStyle(style);
  extendMenu(board, shim);
  moves.watch(shim, isMovableWithoutShim);

  /** Whether somebody here who has no seat, and so reports no drops, may move the token. @param {Piece} piece */
  function isMovableWithoutShim(piece) {
    const seated = new Set([accounts.currentPlayer.id, ...peers.seated.map((peer) => peer.player)]);
    const unseated = accounts.all.filter(({ id, present }) => present && !seated.has(id));
    return unseated.some(({ name, role }) => role === "gm" || board.hasRight(piece.base, name, "movement"));
  }

  const readTurnSoon = debounce(TURN_DELAY_MS, () => {
    if (!isInLocation) return;
    turn = facts.turn(board);
    overlayMount.show();
    shim.tableChanged();
  });
  /** @param {string} event */
  function onHostEvent(event) {
    if (!isInLocation || IRRELEVANT_EVENTS.test(event)) return;
    shim.tableChanged();
    readTurnSoon();
  }
  socket.onIncoming(onHostEvent);
  socket.onOutgoing(onHostEvent);
  socket.onOutgoing((event, data) => {
    if (event !== "Location.Change") return;
    const sentAway = accounts.all.filter(({ name }) => data.users.includes(name));
    accounts.forgetBrowsers(sentAway.map(({ id }) => id));
  });

  async function onEnterLocation() {
    isInLocation = true;
    turn = facts.turn(board);
    overlayMount.show();
    settingsButton.show();
    // A remote player has no sidecar of their own, and looking for one would make their browser ask for permission.
    if (accounts.isGm() || LOOPBACK.test(location.hostname)) link.connect();
    const status = { player: accounts.currentPlayer.id, isDm: accounts.isGm(), seated: false };
    await Promise.all([peers.join(accounts.location, status), roomReferences.enter(accounts.location)]);
    shim.loaded(false);
  }

  function onLeaveLocation() {
    isInLocation = false;
    roomReferences.leave();
    peers.leave();
    accounts.forgetBrowsers();
    overlayMount.hide();
    settingsButton.hide();
    shim.tableClosed();
  }

  return watchLocation(internals, socket, onEnterLocation, onLeaveLocation);
}
