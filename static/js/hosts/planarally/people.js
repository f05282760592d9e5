/** @import { Channels } from "./channels.js" */
/** @import { Native, Seams } from "./seams.js" */
import { TAG } from "./channels.js";

/** @type {("player" | "gm" | "spectator")[]} */
const ROLES = ["player", "gm", "spectator"];
const BADGE = /^[\w-]{16,128}$/;

/** @typedef {{ id: number, user: string, name: string, role: "player" | "gm" | "spectator", present: boolean }} Account */

/** The campaign's accounts, and which of the sidecar's browsers each has shown to be theirs. */
export class People {
  /** The newest badge of each account. @type {Map<number, string>} */
  #badges = new Map();

  /** @param {Seams} seams @param {Channels} channels @param {() => void} changed */
  constructor(seams, channels, changed) {
    this.seams = seams;
    this.channels = channels;
    channels.onWhisper((player, { badge, location }) => {
      if (location !== this.location || typeof badge !== "string" || !BADGE.test(badge)) return;
      this.#badges.set(player, badge);
      changed();
    });
  }

  /** Two accounts may share a browser, and must not share a secret. */
  storage = {
    getItem: (/** @type {string} */ key) => localStorage.getItem(`${TAG}.${this.account()}.${key}`),
    setItem: (/** @type {string} */ key, /** @type {string} */ value) =>
      localStorage.setItem(`${TAG}.${this.account()}.${key}`, value),
  };

  /** @returns {number} */
  get location() {
    return this.seams.state.locationSettings.raw.activeLocation;
  }

  /** @returns {Native} undefined on the dashboard */
  get me() {
    return this.seams.systems.players.getCurrentPlayer();
  }

  account() {
    return userOf(this.me?.id);
  }

  /** By the role, which stays while a DM previews as a player. */
  isGm() {
    return this.isDm(this.me?.id);
  }

  /** @param {number} player */
  isDm(player) {
    return ROLES[this.seams.state.players.raw.players.get(player)?.role] === "gm";
  }

  /** Only a DM's page knows who is connected. @returns {Account[]} */
  get all() {
    const connected = new Set(this.seams.state.client.raw.clientIds.values());
    return [...this.seams.state.players.raw.players.values()].map(({ id, name, role, location }) => ({
      id,
      name,
      user: userOf(id),
      role: ROLES[role] ?? "spectator",
      // The host does not tell one DM where another has sent a player, but a badge shown here does.
      present: id === this.me?.id || (connected.has(id) && (location === this.location || this.#badges.has(id))),
    }));
  }

  /** @param {string} badge */
  show(badge) {
    this.channels.whisper({ location: this.location, badge });
  }

  badges() {
    return Array.from(this.#badges, ([player, badge]) => ({ badge, user: userOf(player) }));
  }

  /** @param {number[]} [players] all of them, if left out */
  forget(players = [...this.#badges.keys()]) {
    for (const player of players) this.#badges.delete(player);
  }
}

/** @param {number} player */
const userOf = (player) => `account-${player}`;
