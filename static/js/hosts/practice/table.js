// The practice table: the smallest host in which every rule can be tried. The room reference is kept in the URL's hash.
//
// The invitation link opens a guest's tab, which plays through the first tab's relay, as a remote player does.
// In another browser, or once the first tab has closed, a guest connects to the engine directly.
// With `bookmark` in its hash, the page starts no shim, and leaves that to the players' bookmark.
/** @import { Host, OpenLink, RoomReference, Shim } from "../../shim/host" */
/** @import { Tabs } from "./tabs.js" */
import { html, render } from "lit-html";
import { OnDemandLink } from "../../shim/connection/on-demand-link.js";
import { addStyle } from "../../shim/render/add-style.js";
import { UNITS_PER_CELL } from "../../shim/render/overlay-units.js";
import { start } from "../../shim/start.js";
import { isJapanese } from "../../shim/strings.js";
import { SAMPLES } from "../samples.js";
import { Board, HEIGHT, WIDTH } from "./board.js";
import { showMenu } from "./menu.js";
import style from "./page.css";
import { strings } from "./strings.js";
import { openTabs } from "./tabs.js";
import { drawTerrain, elevationAt, WALLS } from "./terrain.js";
import { Tour } from "./tour.js";

// Enough for the first tab to reload, and less than the shim waits before it shows its alert about the connection.
const RELAY_RETURN_TIMEOUT_MS = 1500;

const hashParams = () => new URLSearchParams(location.hash.slice(1));
/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

const isGuest = hashParams().has("guest");
const waitsForBookmark = hashParams().has("bookmark");

/** @param {boolean} offersExtension */
function renderPage(offersExtension) {
  /** @param {string[]} lines */
  const list = (lines) => html`<ol>${lines.map((line) => html`<li>${line}</li>`)}</ol>`;
  addStyle(style);
  document.title = strings.title;
  document.documentElement.lang = isJapanese ? "ja" : "en";
  render(
    html`<header><h1>${strings.title}</h1><div id="tour"></div></header>
      <main aria-label=${strings.table}>
        <div id="floor">
          <svg id="arrow" viewBox="0 0 ${WIDTH} ${HEIGHT}" aria-hidden="true">
            <marker id="arrowhead" viewBox="0 -2 4 4" refX="1" orient="auto"><path d="M0-2L4 0 0 2z" /></marker><polyline />
          </svg>
        </div>
      </main>
      <aside>
        <div id="dock"></div>
        <h2>${strings.settings}</h2>
        <div id="settings"></div>
        <h2>${strings.chat}</h2>
        <div id="chat" role="log" aria-label=${strings.chat} tabindex="0"></div>
        <p>${strings.menuHelp}</p>
        <a id="invite" target="_blank" hidden>${strings.invite}</a>
        <details ?hidden=${!offersExtension}>
          <summary>${strings.useInUdonarium}</summary>
          <a href="extension.zip">${strings.download}</a>${list(strings.install)}
        </details>
      </aside>`,
    document.body,
  );
}

/** @returns {RoomReference | null} */
function roomReference() {
  const { room, key, made, builtIn, movedFrom } = Object.fromEntries(hashParams());
  return room && key ? { room, key, made: Number(made) || 0, builtIn: Boolean(builtIn), movedFrom } : null;
}

/** Writes the reference into this tab's URL and into the invitation link. @param {RoomReference} reference */
function publishRoomReference({ room, key, made, builtIn, movedFrom }) {
  const params = new URLSearchParams({ room, key, made: String(made) });
  if (builtIn) params.set("builtIn", "1");
  if (movedFrom) params.set("movedFrom", movedFrom);
  const invite = /** @type {HTMLAnchorElement} */ (find("#invite"));
  invite.href = `#${params}&guest`;
  invite.hidden = false;
  if (isGuest) params.set("guest", hashParams().get("guest") ?? "");
  if (waitsForBookmark) params.set("bookmark", "");
  history.replaceState(null, "", `#${params}`);
}

/** @param {Board} board @param {Tabs | undefined} tabs @returns {Host} */
function createHost(board, tabs) {
  const postedLines = new Set();
  return {
    has: ["own_table", "invitation"],
    // A guest is another user, even in the GM's browser, so their secret is kept for this tab only.
    storage: isGuest ? sessionStorage : undefined,
    userName: () => (isGuest ? hashParams().get("guest") || strings.guest : strings.gm),
    isLoaded: () => true,
    tokens: () =>
      [...board.pieces.values()].map(({ id, name, size, at }) => {
        const { start, sheet = {} } = SAMPLES[id] ?? {};
        return { id, name, size, at, elevation: elevationAt(at), start, sheet: Object.entries(sheet), buffs: [] };
      }),
    bounds: () => ({ width: WIDTH, height: HEIGHT }),
    walls: () => WALLS,
    position: (token) => board.pieces.get(token)?.at ?? null,
    isDragging: (token) => board.dragged?.id === token,
    place: (token, at) => board.place(token, at),
    postChat(line, lineId) {
      if (postedLines.has(lineId)) return;
      postedLines.add(lineId);
      const paragraph = document.createElement("p");
      paragraph.textContent = line.text ?? "";
      const chat = find("#chat");
      chat.append(paragraph);
      chat.scrollTop = chat.scrollHeight;
    },
    styleTokens(styleOf) {
      for (const { id, element } of board.pieces.values()) {
        const { hidden, dimmed, fallen, done, covering, offset } = styleOf(id);
        element.hidden = hidden;
        for (const [name, isOn] of Object.entries({ dimmed, fallen, done, covering, aside: Boolean(offset) })) {
          element.classList.toggle(name, isOn);
        }
        element.style.setProperty("--x", String(offset?.[0] ?? 0));
        element.style.setProperty("--y", String(offset?.[1] ?? 0));
      }
    },
    mountOverlay(layer) {
      layer.setAttribute("viewBox", `0 0 ${WIDTH * UNITS_PER_CELL} ${HEIGHT * UNITS_PER_CELL}`);
      board.floor.prepend(layer);
      drawTerrain(board.floor, WIDTH, HEIGHT);
    },
    mountLabels: (layer) => document.body.append(layer),
    pictureBox(token) {
      const element = board.pieces.get(token)?.element;
      return element && !element.hidden ? element.getBoundingClientRect() : null;
    },
    tableBox: () => find("main").getBoundingClientRect(),
    hasNoNames: true,
    layout: {
      // On an upright screen, the panels go below the table.
      keepClear: () => (matchMedia("(orientation: portrait)").matches ? "header, #floor" : "header, aside"),
      dockElement: find("#dock"),
      bandArea: () => find("main").getBoundingClientRect(),
    },
    isOnTable: ({ target }) => target instanceof Node && board.floor.contains(target),
    tokenAt: (event) => board.pieceAt(event)?.id ?? null,
    toTable: (x, y) => board.toTable(x, y),
    toScreen: (at) => board.toScreen(at),
    snap: (at) => board.snap(at),
    blockDrag(token) {
      board.blocked.add(token);
      return () => board.blocked.delete(token);
    },
    roomReference,
    publishRoomReference,
    peers: tabs,
    announceUser(user) {
      if (!isGuest) tabs?.setCanRelay(user !== null);
    },
  };
}

/** Keeps a guest's own socket open only while no tab can relay. @param {OnDemandLink} link @param {Tabs} tabs */
function connectUnlessRelayed(link, tabs) {
  let timer = 0;
  let hasHadRelay = false;
  return tabs.watchRelay((isAvailable) => {
    clearTimeout(timer);
    if (isAvailable) {
      hasHadRelay = true;
      link.disconnect();
    } else {
      timer = setTimeout(() => link.connect(), hasHadRelay ? RELAY_RETURN_TIMEOUT_MS : 0);
    }
  });
}

/**
 * Draws the practice table in this page, and starts the shim.
 * @param {OpenLink} openLink
 */
export async function openPracticeTable(openLink) {
  renderPage(!openLink.hasBuiltInEngine);
  const board = new Board(find("#floor"));
  const reference = roomReference();
  if (reference) publishRoomReference(reference);
  addEventListener("hashchange", () => location.reload());

  const tabs = await openTabs();
  /** @param {(host: Host) => Shim} startShim */
  function attach(startShim) {
    document.documentElement.dataset.engagementZones = "waiting";
    const shim = startShim(createHost(board, tabs));
    shim.mountSettings(find("#settings"));
    const tour = isGuest ? null : new Tour(find("#tour"), board, shim, reference !== null);
    board.onMove = () => {
      shim.picturesMoved();
      if (!board.dragged) tour?.draw();
    };
    // The table shifts when the tour's text takes another line.
    new ResizeObserver(shim.picturesMoved).observe(find("header"));
    board.onDrop = shim.dropped;
    board.onElevationChange = shim.tableChanged;
    board.onMenu = async (token, x, y) => {
      if (shim.menuTitles().length) showMenu(await shim.menu(token), x, y, shim.activate);
    };
  }
  if (waitsForBookmark && tabs) {
    window.engagementZonesHost = { peers: tabs, attach };
    return;
  }
  const link = new OnDemandLink(openLink);
  attach((host) => start(host, link.open));
  if (isGuest && tabs) await connectUnlessRelayed(link, tabs);
  else link.connect();
}
