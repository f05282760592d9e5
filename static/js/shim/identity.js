const ITEM = "engagement-zones";
const MOST_KEPT = 100;

/** Unguessable, and available on plain http too, unlike `randomUUID`. */
export function randomId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Others are sent only to an https address. Any other is somebody's own machine.
 * @param {unknown} address
 */
export function sharedAddress(address) {
  return typeof address === "string" && /^https:\/\/\S+$/.test(address) && URL.canParse(address) ? address : undefined;
}

/** Any peer may have written it. @param {unknown} value */
export function isMark(value) {
  const { room, key, made } = Object(value);
  return typeof room === "string" && typeof key === "string" && Number.isFinite(made);
}

/** What this browser remembers. Where storage is blocked, it lasts as long as the page. */
export class Identity {
  /** @type {Map<string, string>} */
  #known = new Map();
  #storage;

  /** @param {import("./host").Host["storage"]} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /**
   * One secret for each sidecar, so that none learns a secret that counts at another. The address is part of it,
   * because a sidecar that is spoken to directly can name any key as its own.
   * @param {{ key: string, address?: string }} sidecar
   */
  secretFor({ key, address = "" }) {
    return this.#first("secrets", key + address, randomId());
  }

  /**
   * The mark with the sidecar that its room had when this browser first met it. A peer cannot swap that later.
   * @param {import("./host").Mark} mark
   */
  pinned(mark) {
    const [key, address] = this.#first("keys", mark.room, `${mark.key} ${sharedAddress(mark.address) ?? ""}`).split(
      " ",
    );
    return { ...mark, key, address: sharedAddress(address) };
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
