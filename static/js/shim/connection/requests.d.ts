// The messages that `Client` sends, and the results that it gets. Keys are those of the protocol (docs/commands.md).
import type { Bounds, HostUser, Scale, Turn } from "../host";
import type { Point, Reply } from "../protocol";

/** A reply whose result, if it has one, is a `T`. */
export type ReplyWith<T> = Omit<Reply, "result"> & { result?: T };

/** A command as the sidecar put it into a menu entry or a widget. Its `do` is its name. */
export type Command = Record<string, unknown>;

export interface CommandResult {
  move?: { status: string };
  /** The enemies that the mover can now engage. Present exactly when this user's command moved a token. */
  engage?: string[];
  /** A sentence for this user only, to show as an alert. */
  notice?: string;
}

export interface Drop {
  token: string;
  at: Point;
  /** The host's picture has not moved. */
  ghost?: boolean;
  /** A GM's move that ignores the rules. */
  free?: boolean;
}

/** One `onTableSync` message. */
export interface TableReport {
  tokens?: Record<string, unknown>[];
  removed?: string[];
  /** All the tokens on the table. The sidecar removes the others. */
  present?: string[];
  moved?: { token: string; at: Point }[];
  table?: Bounds;
  /** The effects that have been applied. */
  done?: (number | undefined)[];
  scale?: Scale;
  turn?: Turn;
  down?: { token: string; on: boolean }[];
  users?: HostUser[];
  /** Confirms browsers. `badge` is the browser id. */
  badges?: { badge: string; user: string }[];
}

/** What a panel depends on that only this page knows. */
export interface PanelContext {
  targets: string[];
  peersWithoutShim: string[];
}
