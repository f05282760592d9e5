// The interface between an adapter and the shim. docs/adapters.md explains how to implement it.
//
// A "picture" is the host's own object for a token, as opposed to the token's state in the rules.
// The "leader" is the one page of a room that reports the table to the sidecar and applies its effects.
import type { AnyResult } from "./connection/requests";
import type {
  ChatEffect,
  Command,
  Entry,
  GetWallMenu,
  HostFeature,
  Mirror,
  Point,
  Reply,
  SetToken,
  SightStep,
  TokenView,
  Wall,
} from "./protocol";
import type { Box } from "./render/boxes.js";

export interface HostToken {
  id: string;
  /** The centre of its base, in cells. */
  at: Point;
  name: string;
  size: number;
  /** The height of its base, in cells. */
  elevation?: number;
  sheet: [string, string | number][];
  buffs: string[];
  /** The text of its chat palette. */
  palette?: string;
  /** The name of whoever put it on the table, if this page saw that. It helps to guess a side where `start` is missing. */
  placedBy?: string;
  /** Its side. This is sent when the room first sees the token, and again whenever it changes. */
  start?: { npc: boolean; party: string };
  /** The id of the token that it was copied from. */
  copyOf?: string;
  /** Keys of the command `token` that the host decides. Only a GM's page reports them. */
  facts?: Partial<SetToken>;
  /** Only where the host has `down`. */
  down?: boolean;
}

export interface Bounds {
  width: number;
  height: number;
}

/** What a GM has said of one of the host's objects: whether it is a wall, only cover, or decided by its height. */
export type WallRole = NonNullable<GetWallMenu["role"]>;

/** A level or sloping plane: its height above the point 0, 0, and how much it rises along x and y. All in cells. */
export interface Plane {
  height: number;
  rise: Point;
}

/** The top of something raised, as a convex polygon. */
export interface Surface {
  corners: Point[];
  plane: Plane;
  /** Whether it stands on the floor, so that nothing is under it. */
  isOnFloor: boolean;
}

/** For a host whose table has raised parts, which would cover the overlay. */
export interface Terrain {
  surfaces(): Surface[];
  /** Shows another layer of the overlay in this plane. */
  mountLayer(layer: SVGSVGElement, plane: Plane): void;
  /** The height of what the token stands on, in cells. */
  heightOf(token: string): number;
}

/** Where the shim's panels go among the host's own controls. */
export interface Layout {
  /** A selector for what no panel should cover, such as the chat's input. */
  keepClear(): string;
  /** The edge at which the fight panel starts. The default is the right. */
  dockSide?: "left" | "right";
  /** An element that holds the fight panel while it is docked at that edge. */
  dockElement?: HTMLElement;
  /** The part of the window under whose middle the bands go. */
  bandArea?(): Box;
}

export interface Scale {
  cell_unit: "cell" | "m" | "ft";
  cell_distance: number;
}

export interface Turn {
  /** 0 while turns are not being taken. */
  round: number;
  token: string | null;
}

export interface HostUser {
  user: string;
  name: string;
  role: "gm" | "player" | "spectator";
  /** Whether they are at this table now. Only present users may join, so `hidden_from` need name no others. */
  present: boolean;
  /** The tokens that they may move. */
  moves: string[];
}

/** A browser, and the account that the host's server says it is logged in to. */
export interface ConfirmedBrowser {
  browserId: string;
  user: string;
}

/** For a host that has `roles`. Its accounts are the sidecar's users, in `owner` and `hidden_from` too. */
export interface Accounts {
  /** The account of this page's user. */
  currentUser(): string;
  isGm(): boolean;
  /** Whether a GM has a seat on another page. */
  hasGm(): boolean;
  /** Sends this browser's id to the GMs only, by a means through which the host's server names the sender. */
  requestConfirmation(browserId: string): void;
  /** On a GM's page: the browsers that have asked to be confirmed. */
  confirmedBrowsers(): ConfirmedBrowser[];
  users(): HostUser[];
}

/** Names a room and its sidecar. The host shares it between pages and leaves it out of saves. Its keys are stored. */
export interface RoomReference {
  room: string;
  /** The sidecar's public key. */
  key: string;
  /** The address of a shared sidecar. A GM's own sidecar has none, and is reached through the GM's page. */
  address?: string;
  /** Whether the room is on the engine that is built into its GM's extension, and not on a sidecar. */
  builtIn?: boolean;
  /** When the room was made. Of two references the earlier wins, unless the later one `replaces` its room. */
  made: number;
  replaces?: string;
  /** The room on another engine from which this one was moved, whole. */
  movedFrom?: string;
}

/** How one token's picture should look on this page. */
export interface TokenStyle {
  /** Hidden from this user. */
  hidden: boolean;
  /** Visible to this user, but hidden from the players. */
  dimmed: boolean;
  /** Down, so it is greyed and recedes. */
  fallen: boolean;
  /** It has acted or is out of play, so it is darker. */
  done: boolean;
  /** It covers the token that the user is looking for, so it fades and lets clicks through. */
  covering: boolean;
  /** How far to draw it aside, in cells, because it shares its spot with another. */
  offset?: Point;
  /** The number that tells tokens of the same name apart, or "". */
  suffix: string;
}

/** The host's own broadcast between pages. Any peer can read and forge all of it. */
export interface Peers {
  /** If only the peer `to` needs the message, a host may send it to that peer alone. */
  broadcast(message: object, to?: string): void;
  /** Like `onLeave`, returns the function that unsubscribes. */
  onMessage(listener: (message: Record<string, unknown>, from: string) => void): () => void;
  onLeave(listener: (peer: string) => void): () => void;
}

/** For a host that has `guests`: peers who run no shim, and are known by their names. */
export interface Guests {
  /** Each name, under a key that stays the same when its guest renames themselves. */
  names(): Record<string, string>;
  /** Makes the host's shared objects show exactly these shapes. Pages with the shim must not draw those objects. */
  showMirror(mirror: Mirror): void;
  /** Without `hiding`: keeps tokens from guests. Where `isHidden` gives undefined, the token stays as it is. */
  hide?(isHidden: (token: string) => boolean | undefined): void;
  /** Adds those of the lines that the token's chat palette lacks. Returns false if the token has gone. */
  addToPalette(token: string, lines: string[]): boolean;
}

/** A line that has just been typed into the host's chat. */
export interface ChatLine {
  /** The same on every page. */
  id: string;
  text: string;
  /** The token that it was spoken as. */
  token?: string;
  /** The name of the guest who typed it. Without this, it is this page's user's. */
  guest?: string;
}

/** What an adapter gives the shim. */
export interface Host {
  /** What the host already has, so that the sidecar offers no substitute for it. */
  has: HostFeature[];
  /** Where this browser keeps its secrets, if not in localStorage. */
  storage?: Pick<Storage, "getItem" | "setItem">;
  userName(): string;
  accounts?: Accounts;

  /** False while a save loads or a room is being joined. Nothing is reported or written then. */
  isLoaded(): boolean;
  /** False while tokens may still be on their way, so that one which `tokens` lacks need not have been removed. */
  isComplete?(): boolean;
  /** While the table is not complete: whether this page has seen the token deleted or put away. */
  isRemoved?(token: string): boolean;
  tokens(): HostToken[];
  bounds(): Bounds | null;
  /** Undefined while somebody on another page may still be moving one. */
  walls?(): Wall[] | undefined;
  /** On a GM's page: what each player sees who has fog. */
  sights?(): Record<string, SightStep[]>;
  scale?(): Scale;
  turn?(): Turn;
  /** Called on the leader before each report, to write into the host what its tokens lack, such as lasting ids. */
  prepareTokens?(): void;
  position(token: string): Point | null;
  /** Whether anybody is dragging the token. */
  isDragging(token: string): boolean;
  /** Moves a picture for everybody, from any page whose table is loaded. The adapter must not report it as a drop. */
  place(token: string, at: Point): void;
  /** Posts a chat line, unless one with this id is there already. */
  postChat(line: ChatEffect, lineId: string): void;
  /** Applies styles to the pictures. Without this, the labels have the suffixes, and veils grey the pictures. */
  styleTokens?(styleOf: (token: string) => TokenStyle): void;
  /** Called when what `Shim.tokenView` returns may have changed. */
  viewChanged?(): void;

  /** Shows the overlay under the tokens, at 50 units per cell. */
  mountOverlay(layer: SVGSVGElement): void;
  /** Shows the layer of labels over the tokens, and under the host's own panels. It covers the whole window. */
  mountLabels(layer: HTMLElement): void;
  /** Where the token's picture is on the screen, or null if it is not drawn. */
  pictureBox(token: string): (Box & { isRound?: boolean }) | null;
  /** The part of the window that shows the table, if that is not all of it. */
  tableBox?(): Box;
  /** True if the labels should name the tokens outside a fight too. */
  hasNoNames?: boolean;
  layout?: Layout;
  terrain?: Terrain;
  isOnTable(event: PointerEvent): boolean;
  /** The token that this press would drag. */
  tokenAt(event: PointerEvent): string | null;
  toTable(x: number, y: number): Point;
  /** `height` is in cells, and matters only with `terrain`. */
  toScreen(at: Point, height?: number): Point;
  snap(at: Point, size: number): Point;
  /** True if the host uses Alt during a drag. Then only an Alt-click without a drag selects a target. */
  dragsWithAlt?: boolean;
  /** Keeps the host from dragging the token during this press. Returns the function that unblocks it. */
  blockDrag(token: string, event: PointerEvent): () => void;
  /** Selects a token, in a host where that makes clicks reach it under others. */
  select?(token: string): void;
  /** The tokens that are dragged together. */
  selection?(): string[];
  /**
   * This user's ruled move or ghost drag is over. For a group, all the calls come together, after its last move.
   * The leader may still be walking the picture to its place.
   */
  moveEnded?(token: string): void;
  /** With "hiding": shows a token to the players. Where the host cannot, returns what the GM must do instead. */
  reveal?(token: string): string | undefined;
  /** With "down": marks a token as down, or clears the mark. Where this user may not, returns what to do instead. */
  markDown?(token: string, isDown: boolean): string | undefined;
  /** The host's own targeting, if it has any. */
  targets?: { list(): string[]; toggle(token: string): void };

  roomReference(): RoomReference | null;
  publishRoomReference(reference: RoomReference): void;
  /** If a new room would replace a running fight that this page cannot join, the warning to confirm first. */
  newRoomWarning?(): string | undefined;
  /** A saved fight that is not yet restored. It came with a loaded file, or from the room that `reference` replaces. */
  pendingSave?(reference: RoomReference): string | null;
  /** Puts the saved fight where the host's own save will include it. */
  storeSave?(reference: RoomReference, save: string): void;
  peers?: Peers;
  /** Tells the peers which user this page is seated as. Null means that it has no seat, and so reports no drops. */
  announceUser?(user: string | null): void;
  guests?: Guests;
  /** The names of the peers who run no shim, if the host cannot keep hidden tokens from them. */
  peersWithoutShim?(): string[];
}

/** What an adapter may call. None of these throws. */
export interface Shim {
  /** Something that the table sync reports may have changed. */
  tableChanged(): void;
  /** A picture or the camera has begun to move. */
  picturesMoved(): void;
  /** Calls `listener` with each of this user's commands and drops that succeeds. Returns the function that unsubscribes. */
  onAccepted(listener: (command: Command, result: AnyResult) => void): () => void;
  /** The walls or the surfaces may have changed. */
  terrainChanged(): void;
  /** This page's user has moved a token, and the host has shared the move. Resolves when the move is over. */
  dropped(token: string, at: Point): Promise<void> | undefined;
  /** Somebody whose page reports no drops has moved a token and paused. */
  movedWithoutShim(token: string, guest?: string): void;
  /** This user or a guest has typed a line. Never call it for a line that came with a room or a save. */
  chatLine(line: ChatLine): void;
  /** One of the objects that show the mirror has been changed, or belongs on another table now. */
  mirrorChanged(): void;
  /** The host has put a token somewhere without walking it, as a teleport does. Only the leader reports that. */
  repositioned(token: string): void;
  /** This page has changed a picture without moving it, in a host that shares its position along with any change. */
  positionResent(token: string): void;
  /** The table has finished loading, or has become complete. `fromOwnFile` is true if this page loaded a save. */
  loaded(fromOwnFile: boolean): void;
  /** The room reference, the user's name, the peers or the host's own targets have changed. */
  contextChanged(): void;
  /** This page has created a new room in the host. A GM's fight carries over into it. */
  hostRoomCreated(): void;
  /** This page has left its table, so the open panels close. */
  tableClosed(): void;
  /** The token in this user's view. Undefined if it is hidden from them. */
  tokenView(token: string): TokenView | undefined;
  /** The titles of the shim's menus, without waiting for the sidecar. */
  menuTitles(): string[];
  /** A token's menus, one entry for each title. */
  menu(token: string): Promise<Entry[]>;
  /** The title of the menu for an object that may be a wall, unless this user has none. */
  wallMenuTitles(): string[];
  /** That menu. The adapter itself stores the `role` in the `set` of the entry that is chosen. */
  wallMenu(object: GetWallMenu): Promise<Entry[]>;
  /** Does what a menu entry says. */
  activate(entry: Entry): Promise<unknown> | undefined;
  /** Shows the settings form in this element for as long as the element is in the page. */
  mountSettings(element: HTMLElement): void;
  /** Opens the settings in a window, for a host whose own settings cannot be extended. */
  openSettings(): void;
}

export interface LinkListener {
  /** `address` is the sidecar's, if the link knows it. */
  up(address?: string): void;
  /** `reason` is the sidecar's own message, if it refused this page. */
  down(reason?: string): void;
  event(name: string, data: unknown): void;
}

/** A connection to a sidecar. It reconnects by itself, and rejects the requests that it loses. */
export interface Link {
  request(hook: string, message: object): Promise<Reply>;
  close(): void;
}

export type PlayerFile = "invitation.html" | "player.js";

export interface OpenLink {
  /** Opens a link to this page's own sidecar, or to the one at `address`. */
  (listener: LinkListener, address?: string): Link;
  /** True in the extension, where `address` may also be `BUILT_IN_ADDRESS`. */
  hasBuiltInEngine?: boolean;
  /** Reads one of the files for players, from the sidecar or the extension that this shim came with. */
  readFile?(name: PlayerFile): Promise<string>;
}
