// Works out the `onTableSync` messages that bring the sidecar up to date with the host's table. It does no I/O.
/** @import { Bounds, ConfirmedBrowser, HostToken, HostUser, Scale, Turn } from "../host" */
/** @import { Point, SetToken, SightStep, TableSync as TableReport, View, Wall } from "../protocol" */
import { hasRevision1, hasRevision2 } from "../connection/revision.js";
import { distance, isSamePlace } from "../geometry.js";
import { filterSheet } from "./sheets.js";
import { fitSights, fitWalls } from "./wall-reports.js";

const TOKENS_PER_MESSAGE = 50;
const MAX_COORDINATE = 100_000;
const MAX_TOKEN_SIZE = 1000;
const MAX_NAME_LENGTH = 200;
// A host may round sizes to whole cells. A resize can then move the centre this far with no further change of size.
const MAX_RESIZE_DRIFT_CELLS = 0.75;

/**
 * The host's table at one moment.
 * @typedef {object} TableSnapshot
 * @property {HostToken[]} tokens
 * @property {(token: string) => boolean} [isRemoved] given only if `tokens` may be incomplete
 * @property {(token: string) => boolean} isDragging
 * @property {Bounds | null} bounds
 * @property {Record<string, string>} [guests]
 * @property {Wall[]} [walls]
 * @property {Record<string, SightStep[]>} [sights]
 * @property {Scale} [scale]
 * @property {Turn} [turn]
 * @property {HostUser[]} [users]
 * @property {ConfirmedBrowser[]} [confirmedBrowsers]
 */

/** @typedef {{ side?: string, size: number, down?: boolean }} Seen */

export class TableDiff {
  /** Each token as last reported, as JSON, or "" if that was not taken. @type {Map<string, string>} */
  #reportedTokens = new Map();
  /** Whether the sidecar has been given the list of all tokens. */
  #hasReportedList = false;
  /** The other keys of a report, as last reported, as JSON. @type {Map<string, string>} */
  #reportedValues = new Map();
  /** The tokens whose position is to be reported, unless they are being dragged. @type {Set<string>} */
  #positionsDue = new Set();
  /** The tokens that the host has put somewhere, which also ends any drag. @type {Set<string>} */
  #repositioned = new Set();
  /** Those that were in the last report. @type {Set<string>} */
  #lastRepositioned = new Set();
  /** The tokens whose move is to be reported as a player's drop. @type {Set<string>} */
  #movesDue = new Set();
  /** For each token, the guest who last moved it. @type {Map<string, string | undefined>} */
  #movers = new Map();
  /** The tokens whose side is to be reported. @type {Set<string>} */
  #sidesDue = new Set();
  /** Each token's side, as JSON, its size and whether it was down, in the last snapshot. @type {Map<string, Seen>} */
  #lastSeen = new Map();
  /** The centre of each token that has been resized, and not moved since. @type {Map<string, Point>} */
  #resizedCentres = new Map();

  /** Forgets what was reported, so that the next report is a full one. What is due stays due. */
  reset() {
    this.#reportedTokens.clear();
    this.#reportedValues.clear();
    this.#hasReportedList = false;
  }

  get hasMovesDue() {
    return this.#movesDue.size > 0;
  }

  /**
   * Adds a token's position to the next report, as a player's drop.
   * @param {string} token @param {string} [guest]
   */
  addMove(token, guest) {
    this.#movers.set(token, guest);
    this.#movesDue.add(token);
  }

  /** Adds a token's position to the next report, where no rule limits it. @param {string} token */
  addPosition(token) {
    this.#movesDue.delete(token);
    this.#repositioned.add(token);
  }

  /**
   * Makes the next report repeat the subjects of a message, with the values that they have by then.
   * @param {TableReport} report
   */
  wasNotTaken(report) {
    for (const { token, at, npc } of report.tokens ?? []) {
      this.#reportedTokens.set(token, "");
      if (at) this.#positionsDue.add(token);
      if (this.#lastRepositioned.has(token)) this.#repositioned.add(token);
      if (npc !== undefined) this.#sidesDue.add(token);
    }
    for (const token of report.removed ?? []) this.#reportedTokens.set(token, "");
    for (const { token } of report.moved ?? []) this.#movesDue.add(token);
    if (report.present) this.#hasReportedList = false;
    for (const key of Object.keys(report)) this.#reportedValues.delete(key);
  }

  /**
   * Returns the messages for what has changed since the last call, in the order in which to send them.
   * @param {TableSnapshot} table @param {View} view
   * @returns {TableReport[]}
   */
  nextReports(table, view) {
    const tokens = table.tokens
      .filter(({ at }) => at.every((coordinate) => Math.abs(coordinate) < MAX_COORDINATE))
      .map((token) => this.#withSettledSize(token, table));
    const first = {
      ...this.#changedValues({ table: table.bounds ?? undefined, scale: table.scale, guests: table.guests }),
      ...this.#removals(tokens, table, view),
    };
    for (const token of tokens) this.#noticeChanges(token, table, view);
    const changed = tokens.flatMap((token) => this.#tokenReport(token, table, view) ?? []);

    // These refer to tokens, so they are sent after them.
    const badges = table.confirmedBrowsers?.map(({ browserId, user }) => ({ badge: browserId, user }));
    const last = this.#changedValues({ turn: table.turn, users: table.users, badges });
    const down = downChanges(table.tokens, view, this.#lastSeen);
    if (down.length) last.down = down;
    const moved = this.#takeMoves(tokens, view).map(({ id, at }) => {
      const guest = table.guests && this.#movers.get(id);
      return guest === undefined ? { token: id, at } : { token: id, at, guest };
    });
    if (moved.length) last.moved = moved;

    this.#lastRepositioned = new Set(this.#repositioned);
    for (const due of [this.#positionsDue, this.#repositioned, this.#sidesDue]) due.clear();
    this.#lastSeen = new Map(
      tokens.map(({ id, start, size, down }) => [id, { side: JSON.stringify(start), size, down }]),
    );
    // Each has a message of its own, because it may be large, or be refused.
    const large = [
      this.#changedValues({ walls: table.walls && fitWalls(table.walls) }),
      this.#changedValues({ sights: table.sights && fitSights(table.sights) }),
    ];
    return [...large, ...splitIntoMessages(first, changed, last)].filter((message) => Object.keys(message).length > 0);
  }

  /**
   * While a corner is being dragged the token keeps its old size, so that the new one is reported with its centre.
   * @param {HostToken} token @param {TableSnapshot} table
   */
  #withSettledSize(token, table) {
    const size = this.#lastSeen.get(token.id)?.size ?? token.size;
    return size !== token.size && table.isDragging(token.id) ? { ...token, size } : token;
  }

  /**
   * Returns the moves to report now, and leaves the others due. In a strict room they go one at a time, because any of
   * them may have to wait for interrupts, and the rules refuse other moves meanwhile.
   * @param {HostToken[]} tokens @param {View} view
   */
  #takeMoves(tokens, view) {
    const due = tokens.filter((token) => this.#movesDue.has(token.id) && hasMoved(token, view));
    let count = due.length;
    if (view.strict) count = view.wait ? 0 : 1;
    this.#movesDue = new Set(due.slice(count).map(({ id }) => id));
    return due.slice(0, count);
  }

  /**
   * A token's absence counts as its removal only if the table is complete.
   * @param {HostToken[]} tokens @param {TableSnapshot} table @param {View} view
   * @returns {TableReport}
   */
  #removals(tokens, { isRemoved }, view) {
    const present = new Set(tokens.map(({ id }) => id));
    const absent = [...this.#reportedTokens.keys()].filter((id) => !present.has(id));
    for (const id of absent) this.#reportedTokens.delete(id);
    if (!isRemoved && !this.#hasReportedList) {
      this.#hasReportedList = true;
      return { present: [...present] };
    }
    let removed = absent;
    if (isRemoved) {
      this.#hasReportedList = false;
      removed = [...new Set([...absent, ...Object.keys(view.tokens)])].filter(
        (id) => !present.has(id) && isRemoved(id),
      );
    }
    return removed.length ? { removed } : {};
  }

  /**
   * Notes what has become due for a token. Its position is due after a reset and after a resize.
   * Other moves are reported as drops by whoever drags.
   * @param {HostToken} token @param {TableSnapshot} table @param {View} view
   */
  #noticeChanges(token, table, view) {
    const { id, at } = token;
    const last = this.#lastSeen.get(id);
    if (last?.side && token.start && last.side !== JSON.stringify(token.start)) this.#sidesDue.add(id);
    if (!this.#reportedTokens.has(id)) this.#positionsDue.add(id);

    const centre = this.#resizedCentres.get(id);
    const rulesCentre = view.tokens[id]?.at;
    const isStillResized =
      centre && rulesCentre && isSamePlace(centre, rulesCentre) && distance(centre, at) < MAX_RESIZE_DRIFT_CELLS;
    const hasNewSize = last && !Object.is(last.size, token.size);
    if ((hasNewSize || isStillResized) && !table.isDragging(id)) {
      this.#resizedCentres.set(id, at);
      this.#positionsDue.add(id);
    } else {
      this.#resizedCentres.delete(id);
    }
  }

  /**
   * Returns the report of a token, or null if nothing has changed, and records it as reported.
   * @param {HostToken} token @param {TableSnapshot} table @param {View} view
   */
  #tokenReport(token, table, view) {
    const { id } = token;
    const report = describeToken(token, view);
    const json = JSON.stringify(report);
    const hasChanged = this.#reportedTokens.get(id) !== json;
    this.#reportedTokens.set(id, json);
    if (!view.tokens[id]) {
      // The key `placed_by` has the engine guess the side, even if it is blank.
      if (!token.start && hasRevision1(view)) report.placed_by ??= "";
      return hasChanged ? { ...report, at: token.at, start: token.start, copy_of: token.copyOf } : null;
    }
    const hasNewSide = this.#sidesDue.has(id) && token.start;
    const isAtRest = !this.#movesDue.has(id) && !table.isDragging(id);
    const isPositionDue = this.#repositioned.has(id) || (this.#positionsDue.has(id) && isAtRest);
    const hasNewPosition = isPositionDue && hasMoved(token, view);
    if (hasNewSide) report.npc = token.start?.npc;
    if (hasNewPosition) report.at = token.at;
    return hasChanged || hasNewSide || hasNewPosition ? report : null;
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
  const placer = hasRevision1(view) && token.placedBy ? { placed_by: token.placedBy } : {};
  const height = hasRevision2(view) && token.elevation !== undefined ? { elevation: token.elevation } : {};
  const sheet = filterSheet(token, view.reads, hasRevision1(view));
  return { token: token.id, name, size, ...height, ...sheet, ...placer, ...facts };
}

/**
 * Whether a picture is somewhere other than where the rules have it.
 * @param {HostToken} token @param {View} view
 */
function hasMoved(token, view) {
  const known = view.tokens[token.id];
  return known !== undefined && !isSamePlace(known.at, token.at);
}

/**
 * The tokens that are down in the host but not in the view, or the reverse. What a user has just changed is an undo step.
 * @param {HostToken[]} tokens @param {View} view @param {Map<string, Seen>} lastSeen
 */
function downChanges(tokens, view, lastSeen) {
  if (!view.enabled || view.role !== "gm") return [];
  const changes = [];
  for (const { id, down } of tokens) {
    const isDownInView = view.tokens[id]?.states.includes("down") ?? false;
    if (down === undefined || down === isDownInView) continue;
    const isStep = hasRevision2(view) && lastSeen.get(id)?.down === !down;
    changes.push(isStep ? { token: id, on: down, step: true } : { token: id, on: down });
  }
  return changes;
}

/**
 * Splits the tokens into messages of a limited size, and adds `first` to the first. `last` follows all the tokens.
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
  if (messages.length > 1) messages.push(last);
  else Object.assign(messages[0], last);
  return messages;
}
