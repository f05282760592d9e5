// The GM's half of the relay: forwards remote players' encrypted messages between the host's peers and this page's
// sidecar. It can read none of them. relay-link.js is the players' half, and lists the messages.
/** @import { Link, Peers } from "../host" */
import { logError } from "../errors.js";
import { randomId } from "../random-id.js";
import { request } from "./request.js";

export class RelayForwarder {
  #peers;
  #link;
  #relayId = "";
  /** Null while this page does not forward. @type {string | null} */
  #sidecarKey = null;
  /** The peer who opened each channel. @type {Map<string, string>} */
  #channelOwners = new Map();

  /** @param {Peers} peers @param {Link} link to this page's own sidecar */
  constructor(peers, link) {
    this.#peers = peers;
    this.#link = link;
    peers.onMessage((message, from) => {
      if (!this.#sidecarKey) return;
      if (message.type === "seek" && message.key === this.#sidecarKey) this.#offer();
      if (message.type === "up" && message.relay === this.#relayId) {
        this.#forwardToSidecar(Object(message.letter), from).catch(logError);
      }
    });
    peers.onLeave((peer) => {
      for (const [channel, owner] of this.#channelOwners) {
        if (owner === peer) this.#close(channel);
      }
    });
  }

  /**
   * Starts forwarding to the sidecar with this key, or stops with null. A page forwards only while it has a seat
   * itself, so that peers cannot reach a sidecar that is not in use at this table.
   * @param {string | null} key
   */
  setSidecarKey(key) {
    if (key === this.#sidecarKey) return;
    if (this.#sidecarKey) this.#peers.broadcast({ type: "gone", relay: this.#relayId });
    for (const channel of this.#channelOwners.keys()) this.#close(channel);
    this.#sidecarKey = key;
    this.#relayId = randomId();
    if (key) this.#offer();
  }

  /** @param {object} message from the sidecar. Its `channel` says for which player. */
  forwardToPlayer(message) {
    this.#peers.broadcast({ ...message, type: "down" });
  }

  #offer() {
    this.#peers.broadcast({ type: "offer", key: this.#sidecarKey, relay: this.#relayId });
  }

  /** @param {Record<string, unknown>} message @param {string} from */
  async #forwardToSidecar(message, from) {
    const channel = String(message.channel);
    if (message.open && !this.#channelOwners.has(channel)) this.#channelOwners.set(channel, from);
    if (this.#channelOwners.get(channel) !== from) return;
    if (message.close) {
      this.#close(channel);
      return;
    }
    // With no reply, the link has broken, and the sidecar has forgotten the channel.
    const reply = await request(this.#link, "relay", { ...message, channel }).catch(() => null);
    if (reply?.ok) this.forwardToPlayer({ channel, ...reply.result });
    // Any peer can forge or repeat a message, so a bad one must not cost the player their channel.
    else if (reply?.error?.code !== "bad_command") this.#close(channel);
  }

  /** @param {string} channel */
  #close(channel) {
    this.#channelOwners.delete(channel);
    this.forwardToPlayer({ channel, closed: true });
    // If the socket is down, the sidecar has closed the channel already.
    this.#link.request("relay", { channel, close: true }).catch(() => {});
  }
}
