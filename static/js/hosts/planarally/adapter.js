/** @import { Host, OpenLink, Turn } from "../../shim/host" */
/** @import { Piece } from "./board.js" */
/** @import { Native, Seams } from "./seams.js" */
import { addStyle } from "../../shim/frames.js";
import { afterPause } from "../../shim/safely.js";
import { start } from "../../shim/start.js";
import { Board } from "./board.js";
import { Bus } from "./bus.js";
import { Channels } from "./channels.js";
import * as facts from "./facts.js";
import style from "./host.css";
import { Marks } from "./marks.js";
import { extendMenu, settingsButton } from "./menu.js";
import { Moves } from "./moves.js";
import { People } from "./people.js";
import { Stage } from "./stage.js";
import { watchVisits } from "./visit.js";
import { upToWalls } from "./walls.js";
import { Wire } from "./wire.js";

// Messages that change nothing of which the rules hear.
const IDLE = /^(DataBlock|Chat|Dice|Note|Logic)\.|^Client\.(Move|Viewport|Options|Offset)/;
// A new round comes as two messages, and after the first the old actor still has the turn.
const TURN_MS = 150;
// The chat's column for authors is too narrow for our name.
const AUTHOR = "⚔";

/**
 * @param {Seams} seams
 * @param {(isGm: () => boolean) => { open: OpenLink, wake(): void }} makeLink
 * @returns {() => void} to be called whenever the host loads the mod
 */
export function attach(seams, makeLink) {
  const [wire, board] = [new Wire(), new Board(seams)];
  const [channels, moves, stage] = [new Channels(wire), new Moves(board, wire), new Stage(board)];
  const people = new People(seams, channels, () => shim.tableChanged());
  const bus = new Bus(channels, () => shim.companyChanged());
  const marks = new Marks(channels, people, () => shim.companyChanged());
  const link = makeLink(() => people.isGm());
  let isHere = false;
  /** @type {Turn} */
  let turn = { round: 0, token: null };

  /** @type {Host} */
  const host = {
    has: ["owners", "hiding", "turns", "scale", "roles", "down"],
    storage: people.storage,
    dragsWithAlt: true,
    userName: () => people.me?.name ?? "",
    accounts: {
      own: () => people.account(),
      isGm: () => people.isGm(),
      hasGm: () => [...bus.peers.values()].some((card) => card.isDm && card.seated),
      show: (badge) => people.show(badge),
      badges: () => people.badges(),
      users: () => facts.users(board, people.all),
    },

    // Whatever a sidecar says, a player's page reports nothing and moves nothing.
    isSettled: () => isHere && people.isGm(),
    tokens: () => facts.tokens(board, people.all),
    bounds: () => null,
    scale: () => facts.scale(seams),
    turn: () => turn,
    position: (token) => board.position(token),
    isBusy: (token) => moves.isBusy(token),
    place(token, at) {
      moves.place(token, at);
      // It may have stepped into the fog, or out of it.
      shim.tableChanged();
    },
    post(line, stamp) {
      if (seams.state.chat.raw.messages.some((/** @type {Native} */ each) => each.id === stamp)) return;
      seams.systems.chat.addMessage(stamp, AUTHOR, [asMarkdown(line.text ?? "")], true);
    },

    mountOverlay(layer) {
      stage.overlay = layer;
    },
    isOnTable: ({ target }) => target instanceof HTMLCanvasElement && target.parentElement?.id === "layers",
    tokenAt(event) {
      if (!seams.toolMap.Select.isActiveTool.value) return null;
      const piece = board.stackAt(board.toTable(event.clientX, event.clientY)).find(({ id }) => shim.known(id));
      return piece && !board.properties(piece).isLocked ? piece.id : null;
    },
    toTable: (x, y) => board.toTable(x, y),
    toScreen: (at) => board.toScreen(at),
    snap: (at, size) => board.snap(at, size),
    reach: (token, from, to) => upToWalls(board, token, from, to),
    veto(token) {
      // The host never hears of this press, so the selecting is ours to do.
      const piece = board.pieces.get(token);
      if (piece && !board.selection.includes(piece)) board.select(piece);
      const lifted = new AbortController();
      for (const name of ["mousedown", "touchstart"]) {
        addEventListener(name, (event) => event.stopPropagation(), { capture: true, signal: lifted.signal });
      }
      return () => lifted.abort();
    },
    selection: () => board.selection.map(({ id }) => id),

    mark: () => marks.current,
    publish: (mark) => marks.publish(mark),
    peers: bus,
    announce: (user) => bus.announce(user !== null),
  };

  const shim = start(host, link.open);
  const button = settingsButton(shim);
  addStyle(style);
  extendMenu(board, shim);
  moves.watch(shim, mayStray);

  /** @param {Piece} piece */
  function mayStray(piece) {
    const seated = new Set([...bus.peers.values()].filter((card) => card.seated).map((card) => card.player));
    const strangers = people.all.filter(({ id, present }) => present && id !== people.me.id && !seated.has(id));
    return strangers.some(({ name, role }) => role === "gm" || board.grants(piece.base, name, "movement"));
  }

  const turnSoon = afterPause(TURN_MS, () => {
    if (!isHere) return;
    turn = facts.turn(board);
    stage.show();
    shim.tableChanged();
  });
  /** @param {string} event */
  function noticed(event) {
    if (!isHere || IDLE.test(event)) return;
    shim.tableChanged();
    turnSoon();
  }
  wire.onHeard(noticed);
  wire.onSaid(noticed);
  wire.onSaid((event, data) => {
    if (event !== "Location.Change") return;
    people.forget(people.all.filter(({ name }) => data.users.includes(name)).map(({ id }) => id));
  });

  async function arrived() {
    [isHere, turn] = [true, facts.turn(board)];
    stage.show();
    button.show();
    link.wake();
    const card = { player: people.me.id, isDm: people.isGm(), seated: false };
    await Promise.all([bus.join(people.location, card), marks.arrive(people.location)]);
    shim.settled(false);
  }

  function left() {
    isHere = false;
    marks.leave();
    bus.leave();
    people.forget();
    stage.hide();
    button.hide();
    shim.left();
  }

  return watchVisits(seams, wire, arrived, left);
}

/** The host's chat is Markdown, and a token's name must not become a link or a picture. @param {string} text */
const asMarkdown = (text) => text.replace(/[!-/:-@[-`{-~]/g, "\\$&");
