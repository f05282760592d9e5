// The adapter for PlanarAlly: builds the `Host`, and passes the host's events to the shim. PlanarAlly calls a GM a DM.
/** @import { OnDemandLink } from "../../shim/connection/on-demand-link.js" */
/** @import { Host, Turn } from "../../shim/host" */
/** @import { Piece } from "./board.js" */
/** @import { Internals } from "./internals.js" */
import { addStyle } from "../../shim/render/add-style.js";
import { debounce } from "../../shim/scheduling.js";
import { start } from "../../shim/start.js";
import { AccountBackup } from "./account-backup.js";
import { AccountStorage } from "./account-storage.js";
import { CampaignAccounts } from "./accounts.js";
import { Board } from "./board.js";
import { Chat } from "./chat.js";
import * as facts from "./facts.js";
import style from "./host.css";
import { HostSocket } from "./host-socket.js";
import { Initiative } from "./initiative.js";
import { watchLocation } from "./location-lifecycle.js";
import { createSettingsButton, extendMenu } from "./menu.js";
import { ModData } from "./mod-data.js";
import { Moves } from "./moves.js";
import { showNumberedNames } from "./numbered-names.js";
import { OverlayMount } from "./overlay-mount.js";
import { LocationPeers } from "./peers.js";
import { RestoredTokens } from "./restored-tokens.js";
import { RoomReferences } from "./room-references.js";
import { isOnResizeHandle, watchSnapping } from "./select-tool.js";
import { adapterStrings } from "./strings.js";
import { TeleportArrivals } from "./teleport-arrivals.js";
import { TeleportZones } from "./teleport-zones.js";
import { readWalls } from "./walls.js";

// The host's events that change nothing that the rules read.
const IRRELEVANT_EVENTS = /^(DataBlock|Chat|Dice|Note|Logic)\.|^Client\.(Move|Viewport|Options|Offset)/;
// A new round comes as two messages, and between them the previous token still has the turn.
const TURN_DELAY_MS = 150;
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
  const overlayMount = new OverlayMount(board, () => shim.picturesMoved());
  const accounts = new CampaignAccounts(internals, modData, () => shim.tableChanged());
  const peers = new LocationPeers(modData, socket, () => shim.contextChanged());
  const storage = new AccountStorage(() => accounts.currentUser(), updateBackup);
  const roomReferences = new RoomReferences(modData, accounts, storage, () => shim.contextChanged());
  const initiative = new Initiative(board, socket, modData, storage, () => readTurnSoon());
  const chat = new Chat(internals, modData, accounts);
  const wantsSnapping = watchSnapping(internals);
  const restoredTokens = new RestoredTokens();
  const readTokens = () => restoredTokens.link(facts.tokens(board, accounts.all));
  let isInLocation = false;
  /** One for each visit to a location, since a broken connection leaves its requests pending. @type {AccountBackup | null} */
  let backup = null;
  /** @type {Turn} */
  let turn = { round: 0, token: null };

  /** @type {Host} */
  const host = {
    has: ["owners", "hiding", "turns", "scale", "roles", "down"],
    storage,
    dragsWithAlt: true,
    userName: () => accounts.currentPlayer?.name ?? "",
    accounts: {
      currentUser: () => accounts.currentUser(),
      isGm: () => accounts.isGm(),
      hasGm: () => peers.seated.some((peer) => peer.isDm),
      requestConfirmation: (browserId) => accounts.requestConfirmation(browserId),
      confirmedBrowsers: () => accounts.confirmedBrowsers(),
      users: () => facts.users(board, accounts.all, initiative.turn),
    },

    // A player's page never counts as loaded, so it reports and moves nothing even if a sidecar makes it the leader.
    isLoaded: () => isInLocation && accounts.isGm(),
    tokens: () => teleportArrivals.tokensBefore ?? readTokens(),
    bounds: () => null,
    walls: () => readWalls(board),
    sights: () => facts.sights(board, accounts.all),
    scale: () => facts.scale(internals),
    turn: () => turn,
    position: (token) => board.position(token),
    isDragging: (token) => moves.isDragging(token),
    place(token, at) {
      moves.place(token, at);
      shim.picturesMoved();
      // The token may have moved into the fog, or out of it.
      shim.tableChanged();
    },
    postChat: (line, lineId) => chat.post(lineId, line.text ?? ""),
    viewChanged: () => refreshNumberedNames(),

    mountOverlay(layer) {
      overlayMount.overlay = layer;
    },
    mountLabels(layer) {
      overlayMount.labels = layer;
    },
    pictureBox: (token) => board.pictureBox(token),
    layout: {
      dockSide: "left",
      keepClear: () =>
        "#radialmenu .rm-item, #menu, #location-bar, #chat, #floor-layer, #toolselect, #tool-status, #selection-menu, #zoom, .modal-container",
    },
    select(token) {
      const piece = board.pieces.get(token);
      if (piece && piece.shape.layer === internals.state.floors.currentLayer.value) board.select(piece);
    },
    isOnTable: ({ target }) => target instanceof HTMLCanvasElement && target.parentElement?.id === "layers",
    tokenAt(event) {
      if (!internals.toolMap.Select.isActiveTool.value) return null;
      const piece = board.piecesAt(board.toTable(event.clientX, event.clientY)).find(({ id }) => shim.tokenView(id));
      if (!piece || board.properties(piece).isLocked || isOnResizeHandle(board, piece, event)) return null;
      return piece.id;
    },
    toTable: (x, y) => board.toTable(x, y),
    toScreen: (at) => board.toScreen(at),
    snap: (at, size) => (wantsSnapping() ? board.snap(at, size) : at),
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
    moveEnded: (token) => teleportZones.checkOnArrival(token),
    reveal(token) {
      const piece = board.pieces.get(token);
      if (!piece) return;
      board.makeVisible(piece);
      return facts.isHiddenFromAnybodyHere(board, piece, accounts.all) ? adapterStrings.stillInFog : undefined;
    },
    markDown(token, isDown) {
      const piece = board.pieces.get(token);
      if (!piece) return;
      // The server would drop the change without a word.
      if (!accounts.isGm() && !board.hasRight(piece.base, accounts.currentPlayer.name, "edit"))
        return adapterStrings.noEditRight;
      board.setDefeated(piece, isDown);
      return undefined;
    },

    roomReference: () => roomReferences.current,
    publishRoomReference: (reference) => roomReferences.publish(reference),
    newRoomWarning: () => (roomReferences.hasFight ? adapterStrings.replacesFight : undefined),
    peers,
    announceUser: (user) => peers.setSeated(user !== null),
  };

  const shim = start(host, link.open);
  const settingsButton = createSettingsButton(shim);
  addStyle(style);
  extendMenu(board, shim);
  const refreshNumberedNames = showNumberedNames(board, shim);
  moves.watch(shim, isMovableWithoutShim);
  const teleportZones = new TeleportZones(board, moves, shim);
  const teleportArrivals = new TeleportArrivals(internals, socket, shim, readTokens, () => readTurnSoon());

  /** Whether somebody here who has no seat, and so reports no drops, may move the token. @param {Piece} piece */
  function isMovableWithoutShim(piece) {
    const seated = new Set([accounts.currentPlayer.id, ...peers.seated.map((peer) => peer.player)]);
    const unseated = accounts.all.filter(({ id, present }) => present && !seated.has(id));
    return unseated.some(({ name, role }) => role === "gm" || board.hasRight(piece.base, name, "movement"));
  }

  const readTurnSoon = debounce(TURN_DELAY_MS, () => {
    if (!isInLocation || teleportArrivals.tokensBefore) return;
    turn = initiative.turn;
    overlayMount.show();
    shim.tableChanged();
  });
  /** @param {string} event */
  function onHostEvent(event) {
    if (!isInLocation || IRRELEVANT_EVENTS.test(event)) return;
    shim.tableChanged();
    shim.picturesMoved();
    readTurnSoon();
  }
  socket.onIncoming(onHostEvent);
  socket.onOutgoing(onHostEvent);
  socket.onOutgoing((event, data) => {
    if (event !== "Location.Change") return;
    const sentAway = accounts.all.filter(({ name }) => data.users.includes(name));
    accounts.forgetBrowsers(sentAway.map(({ id }) => id));
  });

  function updateBackup() {
    if (accounts.isGm()) backup?.sync();
  }
  // The backup's key can be made only while the DM is alone.
  socket.onIncoming((event) => {
    if (event === "Client.Disconnected") setTimeout(updateBackup);
  });

  async function onEnterLocation() {
    const thisVisitsBackup = new AccountBackup(modData, accounts, storage);
    backup = thisVisitsBackup;
    // Before the shim reads the storage, or it would make itself new secrets.
    await Promise.all([backup.sync(), accounts.isGm() ? chat.prepare() : null]);
    if (backup !== thisVisitsBackup) return;
    isInLocation = true;
    initiative.enter(accounts.location);
    turn = initiative.turn;
    overlayMount.show();
    settingsButton.show();
    // A remote player has no sidecar of their own, and looking for one would make their browser ask for permission.
    if (accounts.isGm() || LOOPBACK.test(location.hostname)) link.connect();
    const status = { player: accounts.currentPlayer.id, isDm: accounts.isGm(), seated: false };
    await Promise.all([peers.join(accounts.location, status), roomReferences.enter(accounts.location)]);
    shim.loaded(false);
  }

  function onLeaveLocation() {
    backup = null;
    isInLocation = false;
    initiative.leave();
    roomReferences.leave();
    peers.leave();
    accounts.forgetBrowsers();
    overlayMount.hide();
    settingsButton.hide();
    shim.tableClosed();
  }

  return watchLocation(internals, socket, onEnterLocation, onLeaveLocation);
}
