// What this browser remembers: its secret for each sidecar, and the sidecar of each room.
/** @import { Host, RoomReference } from "../host" */
import { randomId } from "../random-id.js";
import { asSharedAddress } from "./room-reference.js";

const STORAGE_PREFIX = "engagement-zones";
const MAX_ENTRIES = 100;

/** Where storage is blocked, the values last as long as the page. */
export class Identity {
  /** @type {Map<string, string>} */
  #cache = new Map();
  #storage;

  /** @param {Host["storage"]} storage localStorage if undefined */
  constructor(storage) {
    this.#storage = storage;
  }

  /**
   * Returns this browser's secret for a sidecar. Each gets its own, so that none can pose as the user at another.
   * The address counts too, because a sidecar that is reached directly can claim any key.
   * @param {{ key: string, address?: string }} sidecar
   */
  secretFor({ key, address = "" }) {
    return this.#getOrStore("secrets", key + address, randomId());
  }

  /**
   * Returns the reference with the sidecar that this browser first saw for its room, so that no peer can swap it later.
   * @param {RoomReference} reference
   * @returns {RoomReference}
   */
  pin(reference) {
    const sidecar = `${reference.key} ${asSharedAddress(reference.address) ?? ""}`;
    const [key, address] = this.#getOrStore("keys", reference.room, sidecar).split(" ");
    return { ...reference, key, address: asSharedAddress(address) };
  }

  /**
   * Returns the value stored under `name`, storing `initial` if there is none. The least recently used are dropped.
   * @param {"secrets" | "keys"} list @param {string} name @param {string} initial
   */
  #getOrStore(list, name, initial) {
    let value = this.#cache.get(list + name);
    if (value) return value;
    try {
      const storage = this.#storage ?? localStorage;
      const item = `${STORAGE_PREFIX}.${list}`;
      const stored = new Map(JSON.parse(storage.getItem(item) ?? "[]"));
      value = String(stored.get(name) ?? initial);
      stored.delete(name);
      stored.set(name, value);
      storage.setItem(item, JSON.stringify([...stored].slice(-MAX_ENTRIES)));
    } catch {
      value ??= initial;
    }
    this.#cache.set(list + name, value);
    return value;
  }
}
