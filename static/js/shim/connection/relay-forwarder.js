// The GM's half of the relay: forwards remote players' encrypted messages between the host's peers and this page's
// sidecar. It can read none of them. relay-link.js is the players' half, and lists the messages.
/** @import { Link, Peers } from "../host" */
/** @import { Route } from "./route.js" */
import { safely } from "../errors.js";
import { randomId } from "../random-id.js";
import { ReorderBuffer } from "./reorder-buffer.js";
import { request } from "./request.js";

// Longer than a player's own heartbeat interval, so that only one whose timers are slowed needs a ping.
const FIRST_PING_DELAY_MS = 20_000;
const PING_INTERVAL_MS = 5000;
const MAX_UNANSWERED_PINGS = 3;

/**
 * @typedef {object} Channel
 * @property {string} id
 * @property {string} owner the peer who opened it
 * @property {ReorderBuffer<Record<string, unknown>>} incoming
 * @property {number} sentCount
 * @property {number} pingTimer
 */

export class RelayForwarder {
  #peers;
  /** Null while this page does not forward. @type {Link | null} */
  #link = null;
  #relayId = "";
  /** @type {string | null} */
  #sidecarKey = null;
  /** @type {Map<string, Channel>} */
  #channels = new Map();

  /** @param {Peers} peers */
  constructor(peers) {
    this.#peers = peers;
    peers.onMessage((message, from) => {
      if (!this.#sidecarKey) return;
      if (message.type === "seek" && message.key === this.#sidecarKey) this.#offer();
      if (message.type === "up" && message.relay === this.#relayId) {
        this.#receive(Object(message.letter), message.sequence, from);
      }
    });
    peers.onLeave((peer) => {
      for (const channel of this.#channels.values()) {
        if (channel.owner === peer) this.#close(channel);
      }
    });
  }

  /**
   * Starts forwarding to this route's engine, or stops with null. A page forwards only while it has a seat
   * itself, so that peers cannot reach an engine that is not in use at this table.
   * @param {Pick<Route, "key" | "link"> | null} route
   */
  forwardTo(route) {
    const key = route?.key ?? null;
    if (key === this.#sidecarKey && (route?.link ?? null) === this.#link) return;
    if (this.#sidecarKey) this.#peers.broadcast({ type: "gone", relay: this.#relayId });
    for (const channel of this.#channels.values()) this.#close(channel);
    this.#sidecarKey = key;
    this.#link = route?.link ?? null;
    this.#relayId = randomId();
    if (key) this.#offer();
  }

  /** @param {Record<string, unknown>} message from the sidecar. Its `channel` says for which player. */
  forwardToPlayer(message) {
    const channel = this.#channels.get(String(message.channel));
    if (channel) this.#send(channel, message);
  }

  #offer() {
    this.#peers.broadcast({ type: "offer", key: this.#sidecarKey, relay: this.#relayId });
  }

  /** @param {Channel} channel @param {object} content */
  #send(channel, content) {
    channel.sentCount += 1;
    this.#peers.broadcast(
      { ...content, type: "down", channel: channel.id, sequence: channel.sentCount },
      channel.owner,
    );
  }

  /** @param {Record<string, unknown>} message @param {unknown} sequence @param {string} from */
  #receive(message, sequence, from) {
    const id = String(message.channel);
    if (message.open && !this.#channels.has(id)) this.#open(id, from);
    const channel = this.#channels.get(id);
    if (channel?.owner !== from) return;
    // A shim that does not number its messages does not answer pings either.
    if (sequence) this.#expectHeartbeat(channel, FIRST_PING_DELAY_MS, MAX_UNANSWERED_PINGS);
    channel.incoming.add(sequence, message);
  }

  /** @param {string} id @param {string} owner */
  #open(id, owner) {
    /** @type {Channel} */
    const channel = {
      id,
      owner,
      incoming: new ReorderBuffer((message) => this.#forwardToSidecar(channel, message)),
      sentCount: 0,
      pingTimer: 0,
    };
    this.#channels.set(id, channel);
  }

  /**
   * Pings a player who stays silent, and in the end closes their channel. It counts pings and not time, so a player
   * has the same chances to answer when this page's timers are slowed or its computer has slept.
   * @param {Channel} channel @param {number} delayMs @param {number} pingsLeft
   */
  #expectHeartbeat(channel, delayMs, pingsLeft) {
    const onSilence = () => {
      if (pingsLeft === 0) {
        this.#close(channel);
        return;
      }
      this.#expectHeartbeat(channel, PING_INTERVAL_MS, pingsLeft - 1);
      this.#send(channel, { ping: true });
    };
    clearTimeout(channel.pingTimer);
    channel.pingTimer = setTimeout(safely(onSilence), delayMs);
  }

  /** @param {Channel} channel @param {Record<string, unknown>} message */
  async #forwardToSidecar(channel, message) {
    if (message.close) {
      this.#close(channel);
      return;
    }
    if (!this.#link) return;
    // With no reply, the link has broken, and the sidecar has forgotten the channel.
    const reply = await request(this.#link, "relay", { ...message, channel: channel.id }).catch(() => null);
    if (reply?.ok) this.forwardToPlayer({ channel: channel.id, ...reply.result });
    // Any peer can forge or repeat a message, so a bad one must not cost the player their channel.
    else if (reply?.error?.code !== "bad_command") this.#close(channel);
  }

  /** @param {Channel} channel */
  #close(channel) {
    if (this.#channels.get(channel.id) !== channel) return;
    this.#channels.delete(channel.id);
    clearTimeout(channel.pingTimer);
    channel.incoming.clear();
    this.#send(channel, { closed: true });
    // If the socket is down, the sidecar has closed the channel already.
    this.#link?.request("relay", { channel: channel.id, close: true }).catch(() => {});
  }
}
