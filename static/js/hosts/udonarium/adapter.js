/** @import { Host, OpenLink, Shim } from "../../shim/host" */
/** @import { Native } from "./seams.js" */
import { addStyle } from "../../shim/frames.js";
import { afterPause, report, safely } from "../../shim/safely.js";
import { standAside, start } from "../../shim/start.js";
import { Arrivals } from "./arrivals.js";
import { post } from "./chat.js";
import { Company } from "./company.js";
import { Drops } from "./drops.js";
import style from "./host.css";
import { Keepsakes, MARK_NODE, SAVE_NODE } from "./keepsakes.js";
import { extendMenu } from "./menu.js";
import { Pictures } from "./pictures.js";
import { ID_NODE, Pieces } from "./pieces.js";
import { Seams } from "./seams.js";

/**
 * Joins Udonarium, Lily or Fly once it has booted. On any other page it does nothing.
 * @param {OpenLink} openLink
 */
export function attach(openLink) {
  const { dataset } = document.documentElement;
  const booted = new MutationObserver(check);
  function check() {
    if (!document.querySelector("game-table")) return;
    booted.disconnect();
    // Outside the host's change detection, which is what made the element.
    setTimeout(() => {
      // The script tag and the extension may both be here.
      if (dataset.engagementZones) return;
      dataset.engagementZones = "waiting";
      try {
        join(new Seams(), openLink);
      } catch (error) {
        report(error);
        standAside();
      }
    });
  }
  booted.observe(document.documentElement, { childList: true, subtree: true });
  check();
}

/** @param {Seams} seams @param {OpenLink} openLink */
function join(seams, openLink) {
  const pieces = new Pieces(seams);
  const company = new Company(seams);
  const pictures = new Pictures(seams, pieces);
  const keepsakes = new Keepsakes(seams, company.me?.peerId ?? "");
  const arrivals = new Arrivals(seams, (here) => shim.settled(here));
  /** @type {Drops} */
  const drops = new Drops(pieces, pictures, company, () => shim);
  const parts = { seams, pieces, company, pictures, keepsakes, arrivals, drops };
  const shim = start(asHost(parts), openLink);
  addStyle(style);
  listen(parts, shim);
  extendMenu(seams, shim, (event) => {
    const piece = pictures.pieceUnder(event);
    return piece && pieces.idOf(piece);
  });
  extendSettings(seams, shim);
}

/**
 * @typedef {object} Parts
 * @property {Seams} seams
 * @property {Pieces} pieces
 * @property {Company} company
 * @property {Pictures} pictures
 * @property {Keepsakes} keepsakes
 * @property {Arrivals} arrivals
 * @property {Drops} drops
 */

/** @param {Parts} parts @returns {Host} */
function asHost({ seams, pieces, company, pictures, keepsakes, arrivals, drops }) {
  const [sample = {}] = pieces.byId.values();
  const hasStealth = "isHideIn" in sample;
  /** Fly's `owner` is whoever put the piece into stealth, and they go on seeing it. @param {Native} piece */
  function stealth(piece) {
    const user = piece.owner && company.userFor(piece.owner);
    return { hidden_from: piece.owner ? "all" : [], ...(user && { owner: user }) };
  }
  /** @template T @param {string} token @param {(piece: Native) => T} work */
  function withPiece(token, work) {
    const piece = pieces.onFloor(token);
    return piece && work(piece);
  }
  const targets = {
    list: () => [...pieces.byId].filter(([, piece]) => piece.targeted).map(([id]) => id),
    toggle: (/** @type {string} */ token) =>
      withPiece(token, (piece) => {
        piece.targeted = !piece.targeted;
        seams.bus.trigger("CHK_TARGET_CHANGE", { identifier: piece.identifier, className: piece.aliasName });
      }),
  };
  return {
    has: hasStealth ? ["dice", "hiding"] : ["dice"],
    userName: () => String(company.me?.name ?? ""),
    isSettled: () => arrivals.isSettled,
    tokens: () => pieces.tokens(hasStealth ? stealth : () => undefined),
    bounds() {
      const [width, height] = [seams.selecter.viewTable?.width, seams.selecter.viewTable?.height].map(Number);
      return width > 0 && height > 0 ? { width, height } : null;
    },
    adopt: () => pieces.adopt(),
    position: (token) => withPiece(token, Pieces.middle),
    isBusy: (token) => !!withPiece(token, (piece) => drops.isBusy(piece)),
    place: (token, at) =>
      withPiece(token, (piece) => {
        pieces.place(piece, at);
        drops.placed(piece);
      }),
    post: (line, stamp) => post(seams, line, pieces.onFloor(line.as ?? ""), stamp),
    dress: (look) => pictures.dress(look),
    mountOverlay: (layer) => seams.floor.append(layer),
    isOnTable: ({ target }) => target instanceof Element && !!target.closest("game-table"),
    tokenAt: (event) => pictures.tokenAt(event),
    toTable: (x, y) => pictures.toTable(x, y),
    toScreen: (at) => pictures.toScreen(at),
    snap: (at, size) => pictures.snap(at, size),
    veto: (token, event) => pictures.veto(token, event),
    selection: () => pictures.selection(),
    reveal: (token) => withPiece(token, (piece) => Object.assign(piece, { owner: "" })),
    targets: "targeted" in sample ? targets : undefined,
    mark: () => keepsakes.mark(),
    publish: (mark) => keepsakes.publish(mark),
    loadedSave: (mark) => keepsakes.loadedSave(mark),
    keepSave: (mark, save) => keepsakes.keepSave(mark, save),
    peers: company,
    announce: (user) => company.announce(user),
    strangers: () => company.strangers(),
  };
}

/** Sorts the host's events into the few that the shim wants. @param {Parts} parts @param {Shim} shim */
function listen({ seams, pieces, pictures, keepsakes, arrivals, drops }, shim) {
  /** @type {WeakMap<Native, string>} */
  const summaries = new WeakMap();
  /** @param {Native} object @param {string} summary */
  const differs = (object, summary) => summaries.get(object) !== summary && summaries.set(object, summary);
  const companyChanged = afterPause(100, () => {
    drops.checkStraysSoon();
    shim.companyChanged();
  });
  function piecesChanged() {
    pieces.forget();
    pictures.redress();
    shim.tableChanged();
  }
  seams.on("UPDATE_GAME_OBJECT", (event) => {
    const object = seams.objects.get(event.data.identifier);
    if (!object) return;
    const alias = object.aliasName;
    arrivals.heard(event, alias === "data" || !summaries.has(object));
    if (alias === "character") {
      if (differs(object, `${object.location.name} ${object.owner}`)) piecesChanged();
      // Positions that arrive with a room or a save are nobody's drags, but this user may drag meanwhile.
      if (arrivals.isSettled || event.isSendFromSelf) drops.updated(object, event);
      else drops.noted(object);
    } else if (alias === "PeerCursor") {
      if (differs(object, Company.summary(object))) companyChanged();
    } else if (alias === "data") {
      if (object.name === MARK_NODE) shim.companyChanged();
      else if (object.name === ID_NODE || object.name === "character") piecesChanged();
      else if (object.name !== SAVE_NODE) shim.tableChanged();
    } else {
      differs(object, "");
      if (alias === "game-table" || object === seams.selecter) shim.tableChanged();
    }
  });
  seams.on("DELETE_GAME_OBJECT", (event) => {
    arrivals.heard(event, false);
    piecesChanged();
  });
  seams.on("SELECT_GAME_TABLE", shim.tableChanged);
  seams.on("DISCONNECT_PEER", companyChanged);
  // Before the lobby's own listener, which then unregisters.
  seams.on(
    "OPEN_NETWORK",
    (event) => {
      const joining = arrivals.isJoining;
      arrivals.opened(joining);
      if (keepsakes.openedAs(event.data.peerId) && !joining) shim.movedOn();
      shim.companyChanged();
    },
    10,
  );
}

/** Puts our section at the bottom of each テーブル設定 panel. @param {Seams} seams @param {Shim} shim */
function extendSettings(seams, shim) {
  const extend = safely(() => {
    for (const panel of document.querySelectorAll("game-table-setting:not(:has(> .ez-settings))")) {
      shim.mountSettings(panel.appendChild(Object.assign(document.createElement("div"), { className: "ez-settings" })));
    }
  });
  // Panels are children of one layer, so nothing on the table wakes this.
  new MutationObserver(extend).observe(seams.app.modalLayerViewContainerRef.element.nativeElement.parentElement, {
    childList: true,
  });
  extend();
}
