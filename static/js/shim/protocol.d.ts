// Generated from protocol/replies.py by tools/generate.py.
export type Point = [number, number];

export interface Opening {
  panel: string;
  values: Record<string, unknown>;
}

export interface Download {
  name: string;
  text: string;
}

/** A menu entry, or whatever else can be pressed. It is disabled if it has `why`. */
export interface Entry {
  label: string;
  command?: Record<string, unknown>;
  open?: Opening;
  set?: Record<string, unknown>;
  target?: string;
  reveal?: string[];
  pick?: string;
  download?: Download;
  close?: boolean;
  checked?: boolean;
  why?: string;
  separator?: boolean;
  entries?: Entry[];
}

export interface Widget {
  label?: string;
  command?: Record<string, unknown>;
  open?: Opening;
  set?: Record<string, unknown>;
  target?: string;
  reveal?: string[];
  pick?: string;
  download?: Download;
  close?: boolean;
  checked?: boolean;
  why?: string;
  separator?: boolean;
  entries?: Entry[];
  kind: "text" | "strong" | "heading" | "note" | "warning" | "countdown" | "button" | "check" | "select" | "input" | "slider" | "upload" | "row" | "grid";
  items?: Widget[];
  head?: string[];
  value?: unknown;
  into?: string[];
  least?: number;
  most?: number;
  placeholder?: string;
  hint?: string;
  note?: string;
  primary?: boolean;
  short?: boolean;
  eager?: boolean;
  labelled?: boolean;
}

/** Something drawn on the table, in cells. */
export interface Shape {
  kind: "line" | "circle" | "area" | "caption";
  style: string;
  points?: Point[];
  outline?: string;
  at?: Point;
  radius?: number;
  label?: string;
}

export interface Panel {
  place: "band" | "window" | "corner";
  title: string;
  items: Widget[];
  shapes: Shape[];
  over?: boolean;
  fixed?: boolean;
  wide?: boolean;
  form?: boolean;
}

export interface ZoneView {
  id: number;
  centre: Point;
  shape: "circle" | "square";
  radius_m: number;
  side_m: number;
  members: string[];
  bystanders: string[];
  forming: boolean;
  over: boolean;
  note: string;
  occupants?: number;
  capacity?: number;
}

export interface TokenView {
  at: Point;
  point: Point;
  size: number;
  suffix: string;
  zone: number | null;
  heads: number;
  states: ("invisible" | "down" | "immobile")[];
  out_of_play: boolean;
  notice: boolean;
  held_by: string | null;
  rides: string | null;
  veiled: boolean;
  turn: boolean;
  marks: string[];
  stuck: string | null;
}

export interface OfferView {
  token: string;
  as: "outsider" | "member" | "bystander";
  stretches: number[][];
}

export interface WaitView {
  mover: string;
  seconds_left: number;
  offers: OfferView[];
}

/** The sheet fields and abilities that the rules read, so that a shim sends no others. */
export interface Reads {
  fields: string[];
  abilities: string[];
}

export interface View {
  enabled: boolean;
  strict: boolean;
  metres_per_cell: number;
  round: number;
  zones: ZoneView[];
  tokens: Record<string, TokenView>;
  menus: string[];
  reads: Reads;
  role: "gm" | "player" | "spectator";
  wait: WaitView | null;
  prompts: Opening[];
}

export interface Effect {
  type: "place" | "chat";
  id?: number;
  token?: string;
  at?: Point;
  via?: Point[];
  text?: string;
  as?: string | null;
  name?: string;
  roll?: boolean;
}

/** The keys of the view that changed. In `tokens` and `zones`, only the entries that did; null is gone. */
export interface Update {
  number: number;
  whole?: boolean;
  chosen: boolean;
  view: Record<string, unknown>;
  tokens: Record<string, TokenView | null>;
  zones: Record<string, ZoneView | null>;
  effects: Effect[];
}

export interface Problem {
  code: string;
  message: string;
  field?: string;
  setting?: string;
  limit?: string;
}

export interface Reply {
  ok: boolean;
  result?: Record<string, unknown>;
  effects?: Effect[];
  error?: Problem;
}
