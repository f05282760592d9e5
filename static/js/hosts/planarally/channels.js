/** @import { Native } from "./seams.js" */
/** @import { Wire } from "./wire.js" */

export const TAG = "engagement-zones";
const PREFIX = `${TAG}:`;

/** Anybody in the campaign may have written this. @param {unknown} text @returns {Native} */
function parsed(text) {
  try {
    return Object(JSON.parse(String(text)));
  } catch {
    return {};
  }
}

/**
 * The two ways in which PlanarAlly carries a mod's data from one browser to another.
 * The mod API's data blocks are cached for the life of the page, across campaigns, so these go by the wire.
 */
export class Channels {
  /** @param {Wire} wire */
  constructor(wire) {
    this.wire = wire;
  }

  /** @param {string} name @returns {Promise<Native | null>} null if the campaign has no such block */
  async load(name) {
    const block = await this.wire.ask("DataBlock.Load", { source: TAG, category: "room", name });
    return block ? parsed(block.data) : null;
  }

  /** Reaches the others in this location. The server drops it if the block is missing. @param {string} name @param {object} content */
  save(name, content) {
    this.wire.say("DataBlock.Save", block(name, content));
  }

  /** @param {string} name @param {object} content */
  async saveOrCreate(name, content) {
    if (await this.load(name)) this.save(name, content);
    else await this.wire.ask("DataBlock.Create", block(name, content));
  }

  /** @param {(name: string, content: Native) => unknown} listener */
  onBlock(listener) {
    this.wire.onHeard((event, data) => {
      const isBlock = event === "DataBlock.Saved" || event === "DataBlock.Created";
      if (isBlock && data.source === TAG && data.category === "room") listener(data.name, parsed(data.data));
    });
  }

  /**
   * Only DMs receive a request to open a door, and the server itself adds who sent it. The host ignores one for a
   * door that does not exist.
   * @param {object} content
   */
  whisper(content) {
    this.wire.say("Logic.Request", { logic: "door", door: PREFIX + JSON.stringify(content) });
  }

  /** @param {(player: number, content: Native) => unknown} listener */
  onWhisper(listener) {
    this.wire.onHeard((event, data) => {
      const door = event === "Logic.Request" ? String(data.request.door) : "";
      if (door.startsWith(PREFIX)) listener(data.requester, parsed(door.slice(PREFIX.length)));
    });
  }
}

/** @param {string} name @param {object} content */
const block = (name, content) => ({ source: TAG, category: "room", name, data: JSON.stringify(content) });
