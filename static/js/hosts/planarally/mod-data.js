// The two ways in which PlanarAlly carries a mod's data between browsers: data blocks, which anybody in the campaign
// can read and write, and requests that only DMs receive. Both go over the host's socket, because the mod API caches
// data blocks for the life of the page, even across campaigns.
/** @import { HostSocket } from "./host-socket.js" */
/** @import { HostObject } from "./internals.js" */

export const MOD_TAG = "engagement-zones";
const DM_MESSAGE_PREFIX = `${MOD_TAG}:`;

export class ModData {
  #socket;

  /** @param {HostSocket} socket */
  constructor(socket) {
    this.#socket = socket;
  }

  /** @param {string} name @returns {Promise<HostObject | null>} null if the campaign has no such block */
  async loadBlock(name) {
    const block = await this.#socket.request("DataBlock.Load", { source: MOD_TAG, category: "room", name });
    return block ? parseUntrusted(block.data) : null;
  }

  /**
   * Saves a block, which sends it to the others in this location. The server ignores it if the block does not exist.
   * @param {string} name @param {object} content
   */
  saveBlock(name, content) {
    this.#socket.emit("DataBlock.Save", blockMessage(name, content));
  }

  /** @param {string} name @param {object} content */
  async saveOrCreateBlock(name, content) {
    if (await this.loadBlock(name)) this.saveBlock(name, content);
    else await this.#socket.request("DataBlock.Create", blockMessage(name, content));
  }

  /**
   * Listens to the blocks that other pages save or create.
   * @param {(name: string, content: HostObject) => unknown} listener
   */
  onBlock(listener) {
    this.#socket.onIncoming((event, data) => {
      if (event !== "DataBlock.Saved" && event !== "DataBlock.Created") return;
      if (data.source === MOD_TAG && data.category === "room") listener(data.name, parseUntrusted(data.data));
    });
  }

  /**
   * Sends a message to the DMs, as a request to open a door. Only DMs receive those, the server itself adds who sent
   * each, and the host ignores one for a door that does not exist.
   * @param {object} content
   */
  sendToDms(content) {
    this.#socket.emit("Logic.Request", { logic: "door", door: DM_MESSAGE_PREFIX + JSON.stringify(content) });
  }

  /**
   * On a DM's page, listens to what others send with `sendToDms`.
   * @param {(sender: number, content: HostObject) => unknown} listener
   */
  onDmMessage(listener) {
    this.#socket.onIncoming((event, data) => {
      if (event !== "Logic.Request") return;
      const door = String(data.request.door);
      if (!door.startsWith(DM_MESSAGE_PREFIX)) return;
      listener(data.requester, parseUntrusted(door.slice(DM_MESSAGE_PREFIX.length)));
    });
  }
}

/** @param {string} name @param {object} content */
function blockMessage(name, content) {
  return { source: MOD_TAG, category: "room", name, data: JSON.stringify(content) };
}

/** Always returns an object, because anybody in the campaign may have written the text. @param {unknown} text @returns {HostObject} */
function parseUntrusted(text) {
  try {
    return Object(JSON.parse(String(text)));
  } catch {
    return {};
  }
}
