// The shim's entry point: builds its parts, and gives an adapter the functions to call.
/** @import { Host, OpenLink, Shim } from "./host" */
import { serveBookmarks } from "./connection/bookmark-server.js";
import { Client } from "./connection/client.js";
import { safely } from "./errors.js";
import { ChatCommands } from "./input/chat-commands.js";
import { Commands } from "./input/commands.js";
import { Entries } from "./input/entries.js";
import { listenToFightPanel } from "./input/fight-panel-input.js";
import { fetchMenu, fetchWallMenu, wallMenuTitles } from "./input/menus.js";
import { watchPointerPress } from "./input/pointer-press.js";
import { TableInput } from "./input/table-input.js";
import { Targets } from "./input/targets.js";
import { servePopup } from "./page-status.js";
import { Frames } from "./render/frames.js";
import { Panels } from "./render/panels.js";
import { Screen } from "./render/screen.js";
import { strings } from "./strings.js";
import { Effects } from "./sync/effects.js";
import { GuestTable } from "./sync/guest-table.js";
import { LoadedFight } from "./sync/loaded-fight.js";
import { PictureRepair } from "./sync/picture-repair.js";
import { RefusedDrops } from "./sync/refused-drops.js";
import { Saves } from "./sync/saves.js";
import { SharedPreview } from "./sync/shared-preview.js";
import { TableSync } from "./sync/table-sync.js";

/** @type {import("./protocol").PanelRequest} */
const SETTINGS_PANEL = { panel: "settings", values: {} };

/**
 * Starts the shim in a host.
 * @param {Host} host @param {OpenLink} openLink how to reach a sidecar
 * @returns {Shim}
 */
export function start(host, openLink) {
  /** @param {string} message */
  const showAlert = (message) => screen.showAlert(message);
  const { readFile } = openLink;
  const client = new Client(host, openLink);
  const pictureRepair = new PictureRepair(host, client);
  const effects = new Effects(host, client, (token, at) => pictureRepair.recordMove(token, at));
  new RefusedDrops(host, client, showAlert);
  const loadedFight = new LoadedFight(host, client, showAlert);
  const saves = new Saves(host, client, showAlert);
  const tableChanged = () => {
    if (client.isLeader) tableSync.syncSoon();
  };
  /** @type {TableSync} */
  const tableSync = new TableSync(host, client, saves, showAlert, watchPointerPress(tableChanged));
  /** @type {Targets} */
  const targets = new Targets(host, client, () => {
    panels.refresh();
    screen.redraw();
  });
  const panelContext = () => ({ targets: targets.list(), peersWithoutShim: host.peersWithoutShim?.() ?? [] });
  /** @type {Panels} */
  const panels = new Panels(client, panelContext, () => {
    screen.redraw();
    sharedPreview.refresh();
  });
  /** @type {SharedPreview} */
  const sharedPreview = new SharedPreview(client, panels);
  const guestTable = host.guests ? new GuestTable(host, host.guests, client) : null;
  const chatCommands = new ChatCommands(client, tableSync);
  const commands = new Commands({ host, client, panels, tableSync, showAlert });
  const entries = new Entries({ host, panels, commands, targets, showAlert, readFile });
  const screen = new Screen({ host, client, panels, entries, targets });
  new TableInput({ host, client, panels, commands, entries, targets }).listen();
  listenToFightPanel({ host, client, panels, entries, targets });
  servePopup(host, client, showAlert);
  if (host.peers && readFile) serveBookmarks(host.peers, client, () => readFile("player.js"));
  client.refreshSeat();

  return {
    tableChanged,
    picturesMoved: safely(() => screen.followPictures()),
    onAccepted: (listener) => client.onAccepted(listener),
    terrainChanged: safely(() => {
      tableChanged();
      screen.redraw();
      guestTable?.refresh();
    }),
    dropped: safely((token, at) => commands.drop(token, at)),
    movedWithoutShim: safely((token, guest) => tableSync.reportMove(token, guest)),
    chatLine: safely((line) => chatCommands.send(line)),
    mirrorChanged: safely(() => guestTable?.refresh()),
    repositioned: safely((token) => tableSync.reportPosition(token)),
    positionResent: safely((token) => {
      const at = host.position(token);
      if (at && client.seat) pictureRepair.recordMove(token, at);
    }),
    loaded: safely(async (fromOwnFile) => {
      await loadedFight.tableLoaded(fromOwnFile);
      await client.refreshSeat();
      screen.checkConnection();
      await tableSync.syncAll();
      await effects.applyPending();
      await guestTable?.refresh();
    }),
    contextChanged: safely(() => {
      client.refreshSeat();
      panels.refresh();
      screen.checkConnection();
      tableChanged();
      guestTable?.refresh();
    }),
    hostRoomCreated: safely(() => {
      if (client.seat && client.view?.role === "gm") host.publishRoomReference(client.seat.reference);
    }),
    tableClosed: safely(() => {
      panels.closeFramed();
      showAlert("");
      client.refreshSeat();
    }),
    tokenView: (token) => client.activeView?.tokens[token],
    menuTitles: () => client.activeView?.menus ?? [],
    menu: (token) => fetchMenu(client, targets, token),
    wallMenuTitles: () => wallMenuTitles(client),
    wallMenu: (object) => fetchWallMenu(client, object),
    activate: safely((entry) => entries.activate(entry)),
    openSettings: safely(() => panels.show(SETTINGS_PANEL)),
    mountSettings: safely((element) => panels.embed(SETTINGS_PANEL, element)),
  };
}

/** Call this instead of `start` in an unsupported version of a host. It shows one alert and does nothing else. */
export function showUnsupportedHost() {
  document.documentElement.dataset.engagementZones = "unknownHost";
  const frames = new Frames(
    async () => "cancelled",
    () => {},
  );
  const dismiss = () => frames.draw({ panels: [], alerts: [] });
  frames.draw({ panels: [], alerts: [{ text: strings.unknownHost, dismiss }] });
}
