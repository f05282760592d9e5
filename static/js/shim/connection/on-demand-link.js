// For pages that usually go through the relay, and should not look for a sidecar of their own until told to.
/** @import { Link, LinkListener, OpenLink } from "../host" */

export class OnDemandLink {
  #openLink;
  /** @type {LinkListener | null} */
  #listener = null;
  /** @type {Link | null} */
  #link = null;

  /** @param {OpenLink} openLink */
  constructor(openLink) {
    this.#openLink = openLink;
  }

  /**
   * Pass this to `start`. The link to the page's own sidecar stays down until `connect`. Shared ones open at once.
   * @type {OpenLink}
   */
  open = (listener, sharedAddress) => {
    if (sharedAddress) return this.#openLink(listener, sharedAddress);
    this.#listener = listener;
    return {
      request: (hook, message) => this.#link?.request(hook, message) ?? Promise.reject(new Error("offline")),
      close: () => this.#link?.close(),
    };
  };

  connect() {
    if (this.#listener) this.#link ??= this.#openLink(this.#listener);
  }

  disconnect() {
    if (!this.#link) return;
    this.#link.close();
    this.#link = null;
    this.#listener?.down();
  }
}
