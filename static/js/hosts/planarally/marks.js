/** @import { Mark } from "../../shim/host" */
/** @import { Channels } from "./channels.js" */
/** @import { People } from "./people.js" */
/** @import { Native } from "./seams.js" */
import { isMark } from "../../shim/identity.js";
import { afterPause } from "../../shim/safely.js";

/** @param {Native} value @returns {Mark | null} */
function asMark(value) {
  const { room, key, made, address } = Object(value);
  return isMark(value) ? { room, key, made, address } : null;
}

/**
 * Which fight belongs to this location. Players read that from a data block, but they can write it too, and a DM who
 * followed it would report the hidden tokens to a room of theirs. So a DM goes only by their own browser and by
 * other DMs, and puts the block right.
 */
export class Marks {
  /** @type {Mark | null} */
  current = null;
  /** @type {number | null} */
  #location = null;
  /** What the block says. @type {Mark | null} */
  #shared = null;

  /** @param {Channels} channels @param {People} people @param {() => void} changed */
  constructor(channels, people, changed) {
    this.channels = channels;
    this.people = people;
    this.changed = changed;
    channels.onBlock((name, content) => name === this.#name && this.#read(content));
    channels.onWhisper((player, content) => {
      if (content.location !== this.#location || !("mark" in content) || !people.isDm(player)) return;
      const [theirs, made] = [asMark(content.mark), this.current?.made ?? 0];
      if (theirs && theirs.made > made) this.#keep(theirs);
      else if ((theirs?.made ?? 0) < made) this.#tellDms();
    });
  }

  get #name() {
    return `fight-${this.#location}`;
  }

  /** @param {number} location */
  async arrive(location) {
    this.#location = location;
    if (this.people.isGm()) {
      this.current = asMark(JSON.parse(this.people.storage.getItem(this.#name) ?? "null"));
      this.#tellDms();
    }
    const content = await this.channels.load(this.#name);
    if (this.#location === location) this.#read(content);
  }

  leave() {
    [this.current, this.#location, this.#shared] = [null, null, null];
  }

  /** @param {Mark} mark */
  publish(mark) {
    if (this.#location === null) return;
    // Later than the one that it replaces, whatever this computer's clock says.
    const { room, key, address } = mark;
    this.#keep({ room, key, made: Math.max(mark.made, (this.current?.made ?? 0) + 1), address });
    this.#tellDms();
    this.#share();
  }

  /** @param {Mark} mark */
  #keep(mark) {
    this.current = mark;
    this.people.storage.setItem(this.#name, JSON.stringify(mark));
    this.changed();
  }

  #tellDms() {
    this.channels.whisper({ location: this.#location, mark: this.current });
  }

  /** @param {Native} content */
  #read(content) {
    this.#shared = asMark(content);
    if (this.people.isGm()) this.#shareSoon();
    else this.current = this.#shared;
    this.changed();
  }

  #share() {
    if (!this.current || JSON.stringify(this.current) === JSON.stringify(this.#shared)) return;
    this.#shared = this.current;
    return this.channels.saveOrCreate(this.#name, this.current);
  }

  // The pause lets another DM's word arrive first.
  #shareSoon = afterPause(1000, () => this.#share());
}
