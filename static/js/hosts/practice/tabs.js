// Makes the practice table's tabs in one browser each other's peers, so that a guest's tab can use the relay.
// Messages go over a BroadcastChannel. Presence uses Web Locks, which the browser releases however a tab ends.
/** @import { Peers } from "../../shim/host" */
import { logError } from "../../shim/errors.js";
import { Listeners } from "../../shim/listeners.js";
import { randomId } from "../../shim/random-id.js";

const CHANNEL = "engagement-zones-practice";
/** Every tab that has offered to relay holds this lock, in shared mode. */
const RELAY_LOCK = `${CHANNEL}.relay`;
/** Every tab holds its own for as long as it is open. @param {string} tab */
const tabLock = (tab) => `${CHANNEL}.tab.${tab}`;

/** @implements {Peers} */
export class Tabs {
  #id = randomId();
  #channel = new BroadcastChannel(CHANNEL);
  /** Nothing is sent until this tab has its lock, because the others would think that it had closed. */
  #hasLock = acquireLock(tabLock(this.#id), "exclusive");
  /** @type {Promise<() => void> | null} */
  #relayLock = null;
  /** @type {Set<string>} */
  #otherTabs = new Set();
  /** @type {Listeners<[Record<string, unknown>, string]>} */
  #messageListeners = new Listeners();
  /** @type {Listeners<[string]>} */
  #leaveListeners = new Listeners();
  /** @type {Listeners<[]>} */
  #newRelayListeners = new Listeners();

  constructor() {
    this.#channel.onmessage = ({ data: { from, message, canRelay } }) => {
      this.#watchForLeave(from).catch(logError);
      if (canRelay) this.#newRelayListeners.emit();
      if (message) this.#messageListeners.emit(message, from);
    };
  }

  /** @param {object} message */
  broadcast(message) {
    this.#post({ message });
  }

  /** @type {Peers["onMessage"]} */
  onMessage(listener) {
    return this.#messageListeners.add(listener);
  }

  /** @type {Peers["onLeave"]} */
  onLeave(listener) {
    return this.#leaveListeners.add(listener);
  }

  /**
   * Tells the other tabs whether this one can relay for them.
   * @param {boolean} canRelay
   */
  setCanRelay(canRelay) {
    if (!canRelay) {
      this.#relayLock?.then((release) => release());
      this.#relayLock = null;
    } else if (!this.#relayLock) {
      this.#relayLock = acquireLock(RELAY_LOCK, "shared");
      this.#relayLock.then(() => this.#post({ canRelay }));
    }
  }

  /**
   * Tells `listener` whether another tab can relay: now, and again whenever that changes. It never returns.
   * @param {(isAvailable: boolean) => void} listener
   */
  async watchRelay(listener) {
    while (true) {
      // Subscribed before the query, so that a tab that takes the lock just after it is not missed.
      const newRelay = this.#nextNewRelay();
      const { held = [] } = await navigator.locks.query();
      const isAvailable = held.some((lock) => lock.name === RELAY_LOCK && lock.mode === "shared");
      listener(isAvailable);
      await (isAvailable ? waitForRelease(RELAY_LOCK) : newRelay);
    }
  }

  /** @returns {Promise<void>} */
  #nextNewRelay() {
    return new Promise((resolve) => {
      const unsubscribe = this.#newRelayListeners.add(() => {
        unsubscribe();
        resolve();
      });
    });
  }

  /** @param {object} content */
  #post(content) {
    this.#hasLock.then(() => this.#channel.postMessage({ from: this.#id, ...content })).catch(logError);
  }

  /** @param {string} tab */
  async #watchForLeave(tab) {
    if (this.#otherTabs.has(tab)) return;
    this.#otherTabs.add(tab);
    await waitForRelease(tabLock(tab));
    this.#otherTabs.delete(tab);
    this.#leaveListeners.emit(tab);
  }
}

/**
 * Returns the tabs of this browser, or undefined where Web Locks cannot be used: on plain http, which lacks the
 * relay's cryptography too, and where the user has blocked site data.
 */
export async function openTabs() {
  try {
    await navigator.locks.query();
  } catch {
    return undefined;
  }
  return new Tabs();
}

/**
 * @param {string} name @param {LockMode} mode
 * @returns {Promise<() => void>} the function that releases the lock
 */
function acquireLock(name, mode) {
  return new Promise((resolve) => {
    navigator.locks.request(name, { mode }, () => new Promise((release) => resolve(() => release(null))));
  });
}

/** Resolves once no other tab holds the lock. @param {string} name */
function waitForRelease(name) {
  return navigator.locks.request(name, () => {});
}
