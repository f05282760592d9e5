/** @import { Link, Peers } from "./host" */
import { randomId } from "./identity.js";
import { report } from "./safely.js";

/** Carries remote players' sealed letters between the host's peers and this page's sidecar. It can read none. */
export class Relaying {
  #id = "";
  /** @type {string | null} */
  #key = null;
  /** The peer at the other end of each channel. @type {Map<string, string>} */
  #channels = new Map();

  /** @param {Peers} peers @param {Link} link */
  constructor(peers, link) {
    this.peers = peers;
    this.link = link;
    peers.onMessage((message, from) => {
      if (!this.#key) return;
      if (message.type === "seek" && message.key === this.#key) this.#offer();
      if (message.type === "up" && message.relay === this.#id) this.#carry(Object(message.letter), from).catch(report);
    });
    peers.onLeave((peer) => {
      for (const [channel, owner] of this.#channels) if (owner === peer) this.#close(channel);
    });
  }

  /**
   * Relays only while this page sits in a room itself: until then its peers have no business with the sidecar.
   * @param {string | null} key
   */
  serve(key) {
    if (key === this.#key) return;
    if (this.#key) this.peers.broadcast({ type: "gone", relay: this.#id });
    for (const channel of this.#channels.keys()) this.#close(channel);
    [this.#key, this.#id] = [key, randomId()];
    if (key) this.#offer();
  }

  /** @param {object} letter */
  handDown(letter) {
    this.peers.broadcast({ ...letter, type: "down" });
  }

  #offer() {
    this.peers.broadcast({ type: "offer", key: this.#key, relay: this.#id });
  }

  /** @param {Record<string, unknown>} letter @param {string} from */
  async #carry(letter, from) {
    const channel = String(letter.channel);
    if (letter.open && !this.#channels.has(channel)) this.#channels.set(channel, from);
    if (this.#channels.get(channel) !== from) return;
    if (letter.close) return this.#close(channel);
    const reply = await this.link.request("relay", letter);
    if (reply.ok) this.handDown({ channel, ...reply.result });
    else if (reply.error?.code !== "bad_command") this.#close(channel);
  }

  /** @param {string} channel */
  #close(channel) {
    this.#channels.delete(channel);
    this.handDown({ channel, closed: true });
    // If the socket has gone, the sidecar has closed the channel already.
    this.link.request("relay", { channel, close: true }).catch(() => {});
  }
}
