// What an adapter gives the shim, and what it may ask of it. docs/adapters.md walks through this.
import type { Effect, Entry, Point, TokenView } from "./protocol";

/** What the host already has, so that the sidecar offers no stand-in. */
export type Ability = "dice" | "sides" | "owners" | "hiding" | "turns" | "scale" | "roles" | "down" | "own_table";

export interface HostToken {
  id: string;
  /** The middle of its base, in cells. */
  at: Point;
  name: string;
  size: number;
  sheet: [string, string | number][];
  buffs: string[];
  /** Its side when the room first sees it, and again whenever this changes. */
  start?: { npc: boolean; party: string };
  copyOf?: string;
  /** Keys of the command `token` that the host decides. Only a GM's shim reports them. */
  facts?: Record<string, unknown>;
  /** Only where the host has `down`. */
  down?: boolean;
}

export interface Scale {
  cell_unit: "cell" | "m" | "ft";
  cell_distance: number;
}

/** Round 0 means that no turns run. */
export interface Turn {
  round: number;
  token: string | null;
}

export interface HostUser {
  user: string;
  name: string;
  role: "gm" | "player" | "spectator";
  /** At this table now. Only they are let in, so `hidden_from` need name no others. */
  present: boolean;
  /** The tokens that they may move. */
  moves: string[];
}

/** For a host that has `roles`. Its accounts are the sidecar's users, in `owner` and `hidden_from` too. */
export interface Accounts {
  own(): string;
  isGm(): boolean;
  /** Whether another page is a GM's, and seated. */
  hasGm(): boolean;
  /** Hands this browser's badge to the GMs alone, by a way on which the host names the sender. */
  show(badge: string): void;
  /** On a GM's page: the badges that were shown, each with the account that the host named. */
  badges(): { badge: string; user: string }[];
  users(): HostUser[];
}

/** Names a room and the sidecar that keeps it. Peers share it; saves leave it out. */
export interface Mark {
  room: string;
  key: string;
  /** Where a shared sidecar answers. A GM's own has none, and is reached through their page. */
  address?: string;
  /** When it was made. A later mark that `replaces` it wins; otherwise the earlier one does. */
  made: number;
  replaces?: string;
}

/** How one picture should look on this screen. */
export interface Look {
  hidden: boolean;
  veiled: boolean;
  carried: boolean;
  suffix: string;
}

/** The host's own link between browsers. Anybody on it can read and forge all of it. */
export interface Peers {
  broadcast(message: object): void;
  onMessage(listener: (message: Record<string, unknown>, from: string) => void): () => void;
  onLeave(listener: (peer: string) => void): () => void;
}

export interface Host {
  has: Ability[];
  /** Where this browser keeps its secrets, if not in localStorage. */
  storage?: Pick<Storage, "getItem" | "setItem">;
  userName(): string;
  accounts?: Accounts;

  /** False while a save loads or a room is being joined. Nothing is reported or written then. */
  isSettled(): boolean;
  tokens(): HostToken[];
  bounds(): { width: number; height: number } | null;
  scale?(): Scale;
  turn?(): Turn;
  /** On the chosen shim, before it reports: make the tokens' ids last. */
  adopt?(): void;
  position(token: string): Point | null;
  /** True while somebody drags it. */
  isBusy(token: string): boolean;
  /** Moves a picture for everybody. This must not come back as a drop. */
  place(token: string, at: Point): void;
  /** Posts a line, unless one with this stamp is there already. */
  post(line: Effect, stamp: string): void;
  /** Without this, the overlay shows the numbers of namesakes. */
  dress?(look: (token: string) => Look): void;

  /** Shows the overlay under the tokens, at 50 units a cell. */
  mountOverlay(layer: SVGSVGElement): void;
  isOnTable(event: PointerEvent): boolean;
  /** The token that this press would drag. */
  tokenAt(event: PointerEvent): string | null;
  toTable(x: number, y: number): Point;
  toScreen(at: Point): Point;
  snap(at: Point, size: number): Point;
  /** How far the host's walls let a token go on a straight leg. */
  reach?(token: string, from: Point, to: Point): Point;
  /** Alt has a meaning of the host's in a drag, so only an Alt-click marks a target. */
  dragsWithAlt?: boolean;
  /** Keeps the host from dragging the token for this press. Gives the way to lift that. */
  veto(token: string, event: PointerEvent): () => void;
  /** The tokens that are dragged together. */
  selection?(): string[];
  /** With "hiding": shows a token to the players. */
  reveal?(token: string): void;
  targets?: { list(): string[]; toggle(token: string): void };

  mark(): Mark | null;
  publish(mark: Mark): void;
  /** A blob that came with a loaded save, or from the room that `mark` replaces, and is not yet restored. */
  loadedSave?(mark: Mark): string | null;
  keepSave?(mark: Mark, save: string): void;
  peers?: Peers;
  /** Tells the peers which user this page is, or with null that it reports no drops. */
  announce?(user: string | null): void;
  /** The names of peers who run no shim. */
  strangers?(): string[];
}

/** None of these throws. */
export interface Shim {
  tableChanged(): void;
  /** The user of this page has moved a token, and the host has shared the move. */
  dropped(token: string, at: Point): void;
  /** Somebody who reports no drops has moved a token and paused. */
  strayed(token: string): void;
  /** The table is whole again. `here`: because this page loaded a save. */
  settled(here: boolean): void;
  /** The mark, the user's name, the peers or the host's own targets have changed. */
  companyChanged(): void;
  /** This page has opened a new room of the host's, to which a GM's fight comes along. */
  movedOn(): void;
  /** This page has gone from its table, and what was open there closes. */
  left(): void;
  /** What this user's view says of a token: nothing, if it is hidden from them. */
  known(token: string): TokenView | undefined;
  /** The titles of our menus, at once. */
  menuTitles(): string[];
  menu(token: string): Promise<Entry[]>;
  choose(entry: Entry): void;
  /** Keeps the settings form in this element for as long as it is in the page. */
  mountSettings(element: HTMLElement): void;
  /** For a host whose settings have no room for ours. */
  openSettings(): void;
}

export interface LinkListener {
  /** `address` is where the link leads, if it knows. */
  up(address?: string): void;
  /** `why` is the sidecar's own sentence, if it turned this page away. */
  down(why?: string): void;
  event(name: string, data: unknown): void;
}

/** A way to the sidecar. It reconnects by itself; a request that it loses is rejected. */
export interface Link {
  request(hook: string, message: object): Promise<import("./protocol").Reply>;
  close(): void;
}

/** To this page's own sidecar, or to the shared one at `address`. */
export type OpenLink = (listener: LinkListener, address?: string) => Link;
