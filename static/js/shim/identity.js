const ITEM = "engagement-zones";
const MOST_KEPT = 100;

/** Unguessable, and available on plain http too, unlike `randomUUID`. */
export function randomId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** What this browser remembers. Where storage is blocked, it lasts as long as the page. */
export class Identity {
  /** @type {Map<string, string>} */
  #known = new Map();
  #storage;

  /** @param {Storage | undefined} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /**
   * One secret for each sidecar, so that none learns a secret that counts at another.
   * @param {string} key
   */
  secretFor(key) {
    return this.#first("secrets", key, randomId());
  }

  /**
   * The key that a room had when this browser first met it. A peer cannot swap it later.
   * @param {import("./host").Mark} mark
   */
  keyFor(mark) {
    return this.#first("keys", mark.room, mark.key);
  }

  /** @param {string} shelf @param {string} name @param {string} fresh */
  #first(shelf, name, fresh) {
    let value = this.#known.get(shelf + name);
    if (value) return value;
    try {
      const storage = this.#storage ?? localStorage;
      const kept = new Map(JSON.parse(storage.getItem(`${ITEM}.${shelf}`) ?? "[]"));
      value = String(kept.get(name) ?? fresh);
      kept.delete(name);
      storage.setItem(`${ITEM}.${shelf}`, JSON.stringify([...kept, [name, value]].slice(-MOST_KEPT)));
    } catch {
      value ??= fresh;
    }
    this.#known.set(shelf + name, value);
    return value;
  }
}
