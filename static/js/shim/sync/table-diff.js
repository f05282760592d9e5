// Works out the `onTableSync` messages that bring the sidecar up to date with the host's table. It does no I/O.
/** @import { Bounds, ConfirmedBrowser, HostToken, HostUser, Scale, Turn } from "../host" */
/** @import { SetToken, TableSync as TableReport, View } from "../protocol" */
import { isSamePlace } from "../geometry.js";
import { filterSheet } from "./sheets.js";

const TOKENS_PER_MESSAGE = 50;
const MAX_COORDINATE = 100_000;
const MAX_TOKEN_SIZE = 1000;
const MAX_NAME_LENGTH = 200;

/**
 * The host's table at one moment.
 * @typedef {object} TableSnapshot
 * @property {HostToken[]} tokens
 * @property {(token: string) => boolean} isDragging
 * @property {Bounds | null} bounds
 * @property {Scale} [scale]
 * @property {Turn} [turn]
 * @property {HostUser[]} [users]
 * @property {ConfirmedBrowser[]} [confirmedBrowsers]
 */

export class TableDiff {
  /** Each token as last reported, as JSON. Null before a full report. @type {Map<string, string> | null} */
  #reportedTokens = null;
  /** The other keys of a report, as last reported, as JSON. @type {Map<string, string>} */
  #reportedValues = new Map();
  /** Each token's `start` in the last snapshot, as JSON. It survives a reset. @type {Map<string, string>} */
  #lastSides = new Map();

  /** Forgets what was reported, so that the next report is a full one. */
  reset() {
    this.#reportedTokens = null;
    this.#reportedValues.clear();
  }

  /**
   * Returns the messages for what has changed since the last call, in the order in which to send them.
   * @param {TableSnapshot} table @param {View} view
   * @returns {TableReport[]}
   */
  nextReports(table, view) {
    const before = this.#reportedTokens;
    const { current, changed } = this.#compareTokens(table, view);
    this.#reportedTokens = current;

    const first = this.#changedValues({ table: table.bounds ?? undefined, scale: table.scale });
    if (before) {
      const removed = [...before.keys()].filter((id) => !current.has(id));
      if (removed.length) first.removed = removed;
    } else {
      first.present = [...current.keys()];
    }

    // These refer to tokens, so they are sent after them.
    const badges = table.confirmedBrowsers?.map(({ browserId, user }) => ({ badge: browserId, user }));
    const last = this.#changedValues({ turn: table.turn, users: table.users, badges });
    const down = downChanges(table.tokens, view);
    if (down.length) last.down = down;

    return splitIntoMessages(first, changed, last);
  }

  /** @param {TableSnapshot} table @param {View} view */
  #compareTokens(table, view) {
    /** @type {Map<string, string>} */
    const current = new Map();
    const changed = [];
    for (const token of table.tokens) {
      if (!token.at.every((coordinate) => Math.abs(coordinate) < MAX_COORDINATE)) continue;
      const report = describeToken(token, view);
      const json = JSON.stringify(report);
      current.set(token.id, json);
      const reported = this.#reportedTokens?.get(token.id);
      const hasNewSide = this.#hasNewSide(token, view);
      if (hasNewSide) report.npc = token.start?.npc;
      if (reported === undefined) Object.assign(report, firstReportKeys(token, view, table));
      if (hasNewSide || reported !== json) changed.push(report);
    }
    this.#lastSides = new Map(table.tokens.map((token) => [token.id, JSON.stringify(token.start)]));
    return { current, changed };
  }

  /** @param {HostToken} token @param {View} view */
  #hasNewSide(token, view) {
    const lastSide = this.#lastSides.get(token.id);
    if (!view.tokens[token.id] || !token.start || !lastSide) return false;
    return lastSide !== JSON.stringify(token.start);
  }

  /**
   * Returns the values that differ from those last reported, and records them as reported.
   * @param {TableReport} values
   * @returns {TableReport}
   */
  #changedValues(values) {
    const changed = Object.entries(values).filter(
      ([key, value]) => value && JSON.stringify(value) !== this.#reportedValues.get(key),
    );
    for (const [key, value] of changed) this.#reportedValues.set(key, JSON.stringify(value));
    return Object.fromEntries(changed);
  }
}

/**
 * Everything that is reported of a token but its position and side.
 * @param {HostToken} token @param {View} view
 * @returns {SetToken}
 */
function describeToken(token, view) {
  const name = token.name.slice(0, MAX_NAME_LENGTH);
  const size = Math.min(Math.max(token.size, 0) || 0, MAX_TOKEN_SIZE);
  const facts = view.role === "gm" ? token.facts : {};
  return { token: token.id, name, size, ...filterSheet(token, view.reads), ...facts };
}

/**
 * A position is sent only in a token's first report after a reset. Later moves are reported as drops by whoever
 * drags, and so is a drag that is still going on.
 * @param {HostToken} token @param {View} view @param {TableSnapshot} table
 */
function firstReportKeys(token, view, table) {
  const known = view.tokens[token.id];
  if (!known) return { at: token.at, start: token.start, copy_of: token.copyOf };
  if (table.isDragging(token.id) || isSamePlace(known.at, token.at)) return {};
  return { at: token.at };
}

/**
 * The tokens that are down in the host but not in the view, or the reverse.
 * @param {HostToken[]} tokens @param {View} view
 */
function downChanges(tokens, view) {
  if (!view.enabled || view.role !== "gm") return [];
  const changes = [];
  for (const { id, down } of tokens) {
    const isDownInView = view.tokens[id]?.states.includes("down") ?? false;
    if (down !== undefined && down !== isDownInView) changes.push({ token: id, on: down });
  }
  return changes;
}

/**
 * Splits the tokens into messages of a limited size, and adds `first` to the first message and `last` to the last.
 * @param {TableReport} first @param {SetToken[]} tokens @param {TableReport} last
 */
function splitIntoMessages(first, tokens, last) {
  /** @type {TableReport[]} */
  const messages = [];
  for (let start = 0; start < tokens.length; start += TOKENS_PER_MESSAGE) {
    messages.push({ tokens: tokens.slice(start, start + TOKENS_PER_MESSAGE) });
  }
  if (!messages.length) messages.push({});
  Object.assign(messages[0], first);
  Object.assign(messages[messages.length - 1], last);
  return messages.filter((message) => Object.keys(message).length > 0);
}
