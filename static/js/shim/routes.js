/** @import { Link, Mark, OpenLink, Peers } from "./host" */
import { relayLink } from "./relay-link.js";
import { safely } from "./safely.js";

export const PROTOCOL = 1;

/**
 * A link, with the sidecar's key for as long as it is up and has said hello.
 * @typedef {{ link: Link, key: string | null, why: string, address?: string, wanted?: string }} Route
 * @typedef {{ changed(route: Route): unknown, event(route: Route, name: string, data: unknown): void }} RouteListener
 */

/** The ways to a room's sidecar, best first: it is this page's own, it has an address, or a peer relays. */
export class Routes {
  /** @type {Route | null} */
  shared = null;
  /** @type {Route | null} */
  relayed = null;

  /** @param {OpenLink} openLink @param {Peers | undefined} peers @param {RouteListener} listener */
  constructor(openLink, peers, listener) {
    this.openLink = openLink;
    this.peers = peers;
    this.listener = listener;
    this.own = this.#open(openLink);
  }

  get why() {
    return this.relayed?.why || this.shared?.why || this.own.why;
  }

  /**
   * The route that reaches the mark's sidecar now. Those that might are opened, and the others closed.
   * @param {Mark | null} mark
   */
  to(mark) {
    const { peers } = this;
    const far = mark && mark.key !== this.own.key ? mark : null;
    this.shared = this.#keep(this.shared, far?.address, (address) => (listener) => this.openLink(listener, address));
    const key = far?.key === this.shared?.key ? undefined : far?.key;
    // Letters are sealed with WebCrypto, which a page on plain http lacks.
    if (peers && isSecureContext) this.relayed = this.#keep(this.relayed, key, (key) => relayLink(peers, key));
    return (mark && [this.own, this.shared, this.relayed].find((route) => route?.key === mark.key)) ?? null;
  }

  /** @param {Route | null} route @param {string | undefined} wanted @param {(wanted: string) => OpenLink} opener */
  #keep(route, wanted, opener) {
    if (route && route.wanted === wanted) return route;
    route?.link.close();
    return wanted ? Object.assign(this.#open(opener(wanted)), { wanted }) : null;
  }

  /** @param {OpenLink} openLink */
  #open(openLink) {
    /** @type {Route} */
    const route = {
      key: null,
      why: "",
      link: openLink({
        up: safely(async (address) => {
          const hello = { protocol: PROTOCOL, language: navigator.language };
          const reply = await route.link.request("hello", hello).catch(() => null);
          const key = reply?.result ? String(reply.result.key) : null;
          this.listener.changed(Object.assign(route, { key, address, why: reply?.error?.message ?? "" }));
        }),
        down: safely((why = "") => this.listener.changed(Object.assign(route, { key: null, why }))),
        event: safely((name, data) => this.listener.event(route, name, data)),
      }),
    };
    return route;
  }
}
