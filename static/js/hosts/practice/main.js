// The practice table: just enough of a host to try every rule. The room's mark lives in the address.
/** @import { Host, Mark } from "../../shim/host" */
import { html, render } from "lit-html";
import { addStyle } from "../../shim/frames.js";
import { UNITS_A_CELL } from "../../shim/overlay.js";
import { socketLink } from "../../shim/socket-link.js";
import { start } from "../../shim/start.js";
import { isJapanese } from "../../shim/words.js";
import { SAMPLES } from "../samples.js";
import { Board, HEIGHT, WIDTH } from "./board.js";
import { showMenu } from "./menu.js";
import style from "./page.css";
import { words } from "./words.js";

const hash = () => new URLSearchParams(location.hash.slice(1));
/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
/** @param {string[]} lines */
const list = (lines) => html`<ol>${lines.map((line) => html`<li>${line}</li>`)}</ol>`;

addStyle(style);
document.title = words.title;
document.documentElement.lang = isJapanese ? "ja" : "en";
render(
  html`<main aria-label=${words.table}><div id="floor"></div></main>
    <aside>
      <h1>${words.title}</h1>
      ${list(words.steps)}
      <a id="invite" target="_blank" hidden>${words.invite}</a>
      <details><summary>${words.own}</summary><a href="extension.zip">${words.download}</a>${list(words.install)}</details>
      <h2>${words.chat}</h2>
      <div id="chat" role="log" aria-label=${words.chat} tabindex="0"></div>
      <h2>${words.settings}</h2>
      <div id="settings"></div>
    </aside>`,
  document.body,
);

const board = new Board(find("#floor"));
// An invited tab is somebody else, even in the GM's own browser.
const isGuest = hash().has("guest");
const posted = new Set();

/** @param {Mark} mark */
function publish({ room, key, made }) {
  const mark = new URLSearchParams({ room, key, made: String(made) });
  history.replaceState(
    null,
    "",
    `#${mark}${isGuest ? `&${new URLSearchParams({ guest: hash().get("guest") ?? "" })}` : ""}`,
  );
  Object.assign(find("#invite"), { href: `#${mark}&guest`, hidden: false });
}

/** @type {Host} */
const host = {
  has: ["own_table"],
  storage: isGuest ? sessionStorage : undefined,
  userName: () => (isGuest ? hash().get("guest") || words.guest : words.host),
  isSettled: () => true,
  tokens: () =>
    [...board.pieces.values()].map(({ id, name, size, at }) => {
      const { start, sheet = {} } = SAMPLES[id] ?? {};
      return { id, name, size, at, start, sheet: Object.entries(sheet), buffs: [] };
    }),
  bounds: () => ({ width: WIDTH, height: HEIGHT }),
  position: (token) => board.pieces.get(token)?.at ?? null,
  isBusy: (token) => board.dragged?.id === token,
  place: (token, at) => board.place(token, at),
  post(line, stamp) {
    if (posted.has(stamp)) return;
    posted.add(stamp);
    const chat = find("#chat");
    chat.append(Object.assign(document.createElement("p"), { textContent: line.text }));
    chat.scrollTop = chat.scrollHeight;
  },
  dress(look) {
    for (const { id, element } of board.pieces.values()) {
      const { hidden, veiled, carried } = look(id);
      element.hidden = hidden;
      element.classList.toggle("veiled", veiled);
      element.classList.toggle("carried", carried);
    }
  },
  mountOverlay(layer) {
    layer.setAttribute("viewBox", `0 0 ${WIDTH * UNITS_A_CELL} ${HEIGHT * UNITS_A_CELL}`);
    board.floor.prepend(layer);
  },
  isOnTable: ({ target }) => target instanceof Node && board.floor.contains(target),
  tokenAt: ({ target }) => (target instanceof HTMLElement && target.dataset.piece) || null,
  toTable: (x, y) => board.toTable(x, y),
  toScreen: (at) => board.toScreen(at),
  snap: (at) => board.snap(at),
  veto(token) {
    board.vetoed.add(token);
    return () => board.vetoed.delete(token);
  },
  mark() {
    const { room, key, made } = Object.fromEntries(hash());
    return room && key ? { room, key, made: Number(made) || 0 } : null;
  },
  publish,
};

const shim = start(host, socketLink(new URL(".", location.href).href));
const mark = host.mark();
if (mark) publish(mark);
shim.mountSettings(find("#settings"));
board.onDrop = shim.dropped;
board.onMenu = async (token, x, y) => {
  if (shim.menuTitles().length) showMenu(await shim.menu(token), x, y, shim.choose);
};
addEventListener("hashchange", () => location.reload());
