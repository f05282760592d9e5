// The adapter for Udonarium and its forks, Lily and Fly: builds the `Host`, and passes the host's events to the shim.
/** @import { Host, OpenLink, Shim, WallRole } from "../../shim/host" */
/** @import { HostObject } from "./internals.js" */
/** @import { LoadState } from "./load-state.js" */
/** @import { Menus } from "./menu.js" */
import { logError, safely } from "../../shim/errors.js";
import { addStyle } from "../../shim/render/add-style.js";
import { debounce } from "../../shim/scheduling.js";
import { showUnsupportedHost, start } from "../../shim/start.js";
import { postChat } from "./chat.js";
import { Drops } from "./drops.js";
import { PIXELS_PER_CELL } from "./geometry.js";
import { HiddenFromGuests } from "./hidden-from-guests.js";
import style from "./host.css";
import { Internals } from "./internals.js";
import { isLobbyConnecting, watchLoading } from "./load-events.js";
import { extendMenu } from "./menu.js";
import { MirrorTerrains } from "./mirror.js";
import { addToPalette } from "./palette.js";
import { UdonariumPeers } from "./peers.js";
import { Pictures } from "./pictures.js";
import { ID_NODE, Pieces } from "./pieces.js";
import { Placers } from "./placers.js";
import { ROOM_NODE, SAVE_NODE, SharedStorage } from "./shared-storage.js";
import { Terrains } from "./terrains.js";
import { watchTypedLines } from "./typed-lines.js";

const PEERS_CHANGED_DELAY_MS = 100;
/** @type {Host["has"]} */
const FEATURES = ["dice", "guests", "invitation"];

/**
 * @typedef {object} Parts
 * @property {Internals} internals
 * @property {Pieces} pieces
 * @property {UdonariumPeers} peers
 * @property {Pictures} pictures
 * @property {SharedStorage} sharedStorage
 * @property {LoadState} loadState
 * @property {Drops} drops
 * @property {Terrains} terrains
 * @property {MirrorTerrains} mirror
 */

/**
 * Starts the shim once Udonarium, Lily or Fly has booted. On any other page it does nothing.
 * @param {OpenLink} openLink
 */
export function attach(openLink) {
  const { dataset } = document.documentElement;
  const observer = new MutationObserver(startIfBooted);
  function startIfBooted() {
    if (!document.querySelector("game-table")) return;
    observer.disconnect();
    // The page may have more than one of the script tag, the extension and the bookmark.
    if (dataset.engagementZones) return;
    dataset.engagementZones = "waiting";
    // In a new task, to get out of the host's change detection, which has just created the element.
    setTimeout(() => {
      try {
        startShim(new Internals(), openLink);
      } catch (error) {
        logError(error);
        showUnsupportedHost();
      }
    });
  }
  observer.observe(document.documentElement, { childList: true, subtree: true });
  startIfBooted();
}

/** @param {Internals} internals @param {OpenLink} openLink */
function startShim(internals, openLink) {
  const pieces = new Pieces(internals);
  const peers = new UdonariumPeers(internals);
  const pictures = new Pictures(internals, pieces);
  const sharedStorage = new SharedStorage(internals, peers.ownCursor?.peerId ?? "");
  const hasRoomReference = () => sharedStorage.roomReference() !== null;
  const loadState = watchLoading(internals, peers, hasRoomReference, (fromOwnFile) => {
    // A table that comes with a fight replaces its characters, so a deleted one may be about to return.
    if (sharedStorage.hasSave) pieces.forgetDeletions();
    shim.loaded(fromOwnFile);
  });
  /** @type {Drops} */
  const drops = new Drops(pieces, pictures, peers, () => shim);
  const terrains = new Terrains(internals, () => shim.terrainChanged());
  const mirror = new MirrorTerrains(internals, terrains, () => shim.mirrorChanged());
  const parts = { internals, pieces, peers, pictures, sharedStorage, loadState, drops, terrains, mirror };
  const shim = start(createHost(parts), openLink);
  addStyle(style);
  forwardEvents(parts, shim);
  pictures.watchMoves(shim.picturesMoved);
  watchTypedLines(internals, peers, pieces, (line, peer) => {
    if (peer) drops.reportRemoteMoves(peer);
    shim.chatLine(line);
  });
  extendMenu(internals, (event) => menusFor(parts, shim, event));
  extendSettings(internals, shim);
}

/**
 * Returns the shim's menus for the character or the terrain that has been right-clicked.
 * @param {Parts} parts @param {Shim} shim @param {Event} event
 * @returns {Menus | null}
 */
function menusFor({ pieces, pictures, terrains }, shim, event) {
  const piece = pictures.pieceUnder(event);
  const token = piece && pieces.idOf(piece);
  if (token) return { titles: shim.menuTitles(), fetch: () => shim.menu(token), activate: shim.activate };
  const terrain = pictures.terrainUnder(event);
  if (!terrain) return null;
  return {
    titles: shim.wallMenuTitles(),
    fetch: () => shim.wallMenu(Terrains.describe(terrain)),
    activate: ({ set }) => set && terrains.setRole(terrain, /** @type {WallRole} */ (set.role)),
  };
}

/** @param {Parts} parts @returns {Host} */
function createHost({ internals, pieces, peers, pictures, sharedStorage, loadState, drops, terrains, mirror }) {
  // The forks are told apart by the properties of any one piece.
  const [anyPiece = {}] = pieces.byId.values();
  const hasStealth = "isHideIn" in anyPiece;
  const hasTargets = "targeted" in anyPiece;

  /**
   * In Fly, a piece's `owner` is whoever put it into stealth, and they can still see it.
   * @param {HostObject} piece
   * @returns {Partial<import("../../shim/protocol").SetToken>}
   */
  function stealthFacts(piece) {
    if (!piece.owner) return { hidden_from: [] };
    const owner = peers.userOf(piece.owner);
    return owner ? { hidden_from: "all", owner } : { hidden_from: "all" };
  }

  /** @type {Host["targets"]} */
  const targets = {
    list: () => [...pieces.byId].filter(([, piece]) => piece.targeted).map(([id]) => id),
    toggle(token) {
      const piece = pieces.onTable(token);
      if (!piece) return;
      piece.targeted = !piece.targeted;
      internals.bus.trigger("CHK_TARGET_CHANGE", { identifier: piece.identifier, className: piece.aliasName });
    },
  };

  const placers = new Placers(internals, peers, loadState);
  const hasFight = () => sharedStorage.hasSave || sharedStorage.roomReference() !== null;
  const hiddenFromGuests = hasStealth ? null : new HiddenFromGuests(internals, pieces, peers, hasFight);
  /** @type {Host["guests"]} */
  const guests = {
    names: () => peers.guestNames(),
    showMirror: (shapes) => mirror.show(shapes),
    hide: (isHidden) => hiddenFromGuests?.update(isHidden),
    addToPalette(token, lines) {
      const piece = pieces.onTable(token);
      return piece !== null && addToPalette(internals, piece, lines);
    },
  };

  return {
    has: hasStealth ? [...FEATURES, "hiding"] : FEATURES,
    userName: () => String(peers.ownCursor?.name ?? ""),
    isLoaded: () => loadState.isLoaded,
    isComplete: () => loadState.isComplete,
    isRemoved: (token) => pieces.isRemoved(token),
    tokens: () =>
      pieces.tokens((piece) => ({
        facts: hasStealth ? stealthFacts(piece) : undefined,
        placedBy: placers.nameFor(piece),
      })),
    bounds() {
      const table = internals.tableSelecter.viewTable;
      const width = Number(table?.width);
      const height = Number(table?.height);
      return width > 0 && height > 0 ? { width, height } : null;
    },
    walls: () => terrains.walls(),
    prepareTokens: () => pieces.writeMissingNodes(),
    position(token) {
      const piece = pieces.onTable(token);
      return piece ? Pieces.centre(piece) : null;
    },
    isDragging(token) {
      const piece = pieces.onTable(token);
      return piece ? drops.isDragging(piece) : false;
    },
    place(token, at) {
      const piece = pieces.onTable(token);
      if (!piece) return;
      pieces.place(piece, at, terrains);
      drops.movedByRules(piece);
    },
    postChat(line, lineId) {
      const recipients = line.to ? peers.hostUsersNamed(line.to) : [];
      postChat(internals, line, pieces.onTable(line.as ?? ""), lineId, recipients);
    },
    styleTokens: (styleOf) => pictures.setStyles(styleOf),
    mountOverlay: (layer) => internals.tableElement.append(layer),
    mountLabels: (layer) => document.querySelector("game-table")?.append(layer),
    pictureBox: (token) => pictures.pictureBox(token),
    layout: { keepClear: () => "chat-input, ui-panel nav" },
    terrain: {
      surfaces: () => terrains.surfaces(),
      mountLayer(layer, { height, rise: [x, y] }) {
        layer.style.setProperty(
          "--ez-plane",
          `matrix3d(1,0,${x},0,0,1,${y},0,0,0,1,0,0,0,${height * PIXELS_PER_CELL},1)`,
        );
        internals.tableElement.append(layer);
      },
      heightOf: (token) => (Number(pieces.onTable(token)?.posZ) || 0) / PIXELS_PER_CELL,
    },
    isOnTable: ({ target }) => target instanceof Element && target.closest("game-table") !== null,
    tokenAt: (event) => pictures.tokenAt(event),
    toTable: (x, y) => pictures.toTable(x, y),
    toScreen: (at, height) => pictures.toScreen(at, height),
    snap: (at, size) => pictures.snap(at, size),
    blockDrag: (token, event) => pictures.blockDrag(token, event),
    selection: () => pictures.selection(),
    reveal(token) {
      const piece = pieces.onTable(token);
      if (piece) piece.owner = "";
      return undefined;
    },
    targets: hasTargets ? targets : undefined,
    roomReference: () => sharedStorage.roomReference(),
    publishRoomReference: (reference) => sharedStorage.publishRoomReference(reference),
    pendingSave: (reference) => sharedStorage.pendingSave(reference),
    storeSave: (reference, save) => sharedStorage.storeSave(reference, save),
    peers,
    announceUser(user) {
      // Nothing is written into a host in which nobody has switched zones on.
      if (peers.hasAnnounced || sharedStorage.roomReference()) peers.announceUser(user);
    },
    guests,
  };
}

/** Turns the host's many events into the few calls that the shim needs. @param {Parts} parts @param {Shim} shim */
function forwardEvents({ internals, pieces, peers, pictures, sharedStorage, loadState, drops }, shim) {
  /** For each object seen so far, the part of it that matters, as text. @type {WeakMap<HostObject, string>} */
  const summaries = new WeakMap();
  /** @param {HostObject} object @param {string} summary @returns {boolean} whether it has changed */
  function updateSummary(object, summary) {
    const hasChanged = summaries.get(object) !== summary;
    summaries.set(object, summary);
    return hasChanged;
  }
  const peersChanged = debounce(PEERS_CHANGED_DELAY_MS, () => {
    drops.reportRemoteMovesSoon();
    shim.contextChanged();
  });
  function piecesChanged() {
    pieces.clearCache();
    pictures.applyStyles();
    shim.tableChanged();
  }

  internals.on("UPDATE_GAME_OBJECT", (event) => {
    const object = internals.objects.get(event.data.identifier);
    if (!object) return;
    const alias = object.aliasName;
    if (alias === "character") {
      if (updateSummary(object, `${object.location.name} ${object.owner} ${object.posZ}`)) piecesChanged();
      // Positions that arrive with a room or a save are not drags, but this user may drag meanwhile.
      if (loadState.isLoaded || event.isSendFromSelf) drops.pieceUpdated(object, event);
      else drops.recordPosition(object);
    } else if (alias === "PeerCursor") {
      peers.cursorUpdated(object);
      if (updateSummary(object, UdonariumPeers.summary(object))) peersChanged();
    } else if (alias === "data" && object.name === ROOM_NODE) {
      loadState.roomReferenceAdded(event.isSendFromSelf);
      shim.contextChanged();
    } else if (alias === "data") {
      if (object.name === ID_NODE || object.name === "character") piecesChanged();
      else if (object.name !== SAVE_NODE) shim.tableChanged();
    } else if (alias === "chat-palette") {
      shim.tableChanged();
    } else if (alias === "game-table" || object === internals.tableSelecter) {
      shim.tableChanged();
      shim.mirrorChanged();
    }
  });
  internals.on("DELETE_GAME_OBJECT", piecesChanged);
  internals.on("SELECT_GAME_TABLE", shim.tableChanged);
  internals.on("SELECT_GAME_TABLE", shim.mirrorChanged);
  internals.on("DISCONNECT_PEER", peersChanged);
  peers.onArrival(peersChanged);
  // At a higher priority than the lobby's listener, which `isLobbyConnecting` looks for and which unregisters.
  internals.on(
    "OPEN_NETWORK",
    (event) => {
      const isJoining = isLobbyConnecting(internals);
      const hasRoomChanged = sharedStorage.setPeerId(event.data.peerId);
      if (hasRoomChanged && !isJoining) shim.hostRoomCreated();
      shim.contextChanged();
    },
    10,
  );
}

/** Adds the settings form to the bottom of each テーブル設定 panel. @param {Internals} internals @param {Shim} shim */
function extendSettings(internals, shim) {
  const extend = safely(() => {
    for (const panel of document.querySelectorAll("game-table-setting:not(:has(> .ez-settings))")) {
      const section = document.createElement("div");
      section.className = "ez-settings";
      panel.append(section);
      shim.mountSettings(section);
    }
  });
  // Only the layer that contains the panels is observed, so changes on the table cost nothing.
  const panelLayer = internals.app.modalLayerViewContainerRef.element.nativeElement.parentElement;
  new MutationObserver(extend).observe(panelLayer, { childList: true });
  extend();
}
