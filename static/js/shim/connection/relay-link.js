// A remote player's link to a sidecar, through a peer whose page forwards for them (relay-forwarder.js).
//
// The pages send these messages, to one peer where the host can.
// Shims of different releases meet in one room, so the keys must not change.
//
//   player     {type: "seek", key}             asks who can reach the sidecar with this public key
//   forwarder  {type: "offer", key, relay}     offers to, under the id `relay`
//   player     {type: "up", relay, letter}     `letter` is {channel} with `open` (a public key), `sealed` or `close`
//   forwarder  {type: "down", channel, ...}    with `salt`, `sealed`, `ping` or `closed`
//   forwarder  {type: "gone", relay}           withdraws the offer
//
// `sealed` is ciphertext, which only the player and the sidecar can read or write.
//
// `up` and `down` also have a `sequence`, which counts a channel's messages in that direction from 1, so that the other
// page can put them back in order. Older shims send none.
//
// A host does not report every peer who leaves, so the player sends a heartbeat: an ordinary `hello`, whose reply shows
// that the whole route works. A hidden tab's timers are slowed but its messages are not, so the forwarder asks a silent
// player for a heartbeat with `ping` before it gives up.
/** @import { Link, LinkListener, OpenLink, Peers } from "../host" */
/** @import { Reply } from "../protocol" */
import { safely } from "../errors.js";
import { randomId } from "../random-id.js";
import { sendHello } from "./hello.js";
import { negotiateCipher } from "./relay-crypto.js";
import { ReorderBuffer } from "./reorder-buffer.js";

const SEEK_INTERVAL_MS = 2000;
const RECONNECT_DELAY_MS = 500;
const REPLY_TIMEOUT_MS = 10_000;
// Counted from the last reply. In PlanarAlly every broadcast is a write to the host's database.
const HEARTBEAT_INTERVAL_MS = 15_000;

/**
 * Returns the function that opens a link through the first peer who offers to forward.
 * @param {Peers} peers
 * @param {string} sidecarKey
 * @returns {OpenLink}
 */
export function relayLink(peers, sidecarKey) {
  return (listener) => {
    /** @type {Channel | null} */
    let channel = null;
    let seekTimer = 0;

    function seek() {
      clearTimeout(seekTimer);
      peers.broadcast({ type: "seek", key: sidecarKey });
      seekTimer = setTimeout(safely(seek), SEEK_INTERVAL_MS);
    }

    function onClose() {
      channel = null;
      listener.down();
      seekTimer = setTimeout(safely(seek), RECONNECT_DELAY_MS);
    }

    const unsubscribeMessages = peers.onMessage((message, from) => {
      if (channel) {
        channel.receive(message);
      } else if (message.type === "offer" && message.key === sidecarKey) {
        clearTimeout(seekTimer);
        channel = new Channel({ peers, sidecarKey, relayId: String(message.relay), peer: from, listener, onClose });
      }
    });
    const unsubscribeLeaves = peers.onLeave((peer) => {
      if (peer === channel?.peer) channel.close();
    });
    seek();
    return {
      request: (hook, message) => channel?.request(hook, message) ?? Promise.reject(new Error("offline")),
      close() {
        unsubscribeMessages();
        unsubscribeLeaves();
        channel?.close();
        clearTimeout(seekTimer);
      },
    };
  };
}

/** One encrypted connection through one forwarder. It closes at the first timeout, and ignores forged ciphertext. */
class Channel {
  #id = randomId();
  #peers;
  #relayId;
  #listener;
  #onClose;
  #cipher;
  #isClosed = false;
  #sentCount = 0;
  /** @type {ReorderBuffer<Record<string, unknown>>} */
  #incoming = new ReorderBuffer((message) => this.#handle(message));
  #heartbeatTimer = 0;
  #lastRequestNumber = 0;
  /** What the sidecar's compression starts from. An older sidecar sends none, and compresses nothing. */
  #dictionary = "";
  /** @type {Map<number, { resolve: (reply: Reply) => void, reject: (error: Error) => void }>} */
  #pendingRequests = new Map();
  /** @type {(salt: string) => void} */
  #resolveSalt = () => {};
  // WebCrypto is asynchronous, so each direction has a queue that keeps its messages in order.
  /** @type {Promise<unknown>} */
  #sendQueue = Promise.resolve();
  /** @type {Promise<unknown>} */
  #receiveQueue = Promise.resolve();

  /**
   * @param {object} options
   * @param {Peers} options.peers
   * @param {string} options.sidecarKey
   * @param {string} options.relayId from the offer
   * @param {string} options.peer who made the offer
   * @param {LinkListener} options.listener
   * @param {() => void} options.onClose
   */
  constructor({ peers, sidecarKey, relayId, peer, listener, onClose }) {
    this.peer = peer;
    this.#peers = peers;
    this.#relayId = relayId;
    this.#listener = listener;
    this.#onClose = onClose;
    const timeout = setTimeout(() => this.close(), REPLY_TIMEOUT_MS);
    this.#cipher = negotiateCipher(sidecarKey, (ownKey) => {
      this.#send({ open: ownKey });
      return new Promise((resolve) => {
        this.#resolveSalt = resolve;
      });
    });
    this.#cipher.then(
      () => {
        clearTimeout(timeout);
        if (!this.#isClosed) listener.up();
      },
      () => this.close(),
    );
  }

  /** @type {Link["request"]} */
  request(hook, keys) {
    const number = ++this.#lastRequestNumber;
    const message = hook === "hello" && !this.#dictionary ? { ...keys, deflate: true } : keys;
    this.#sendQueue = this.#sendQueue
      .then(() => this.#encryptAndSend({ number, hook, message }))
      .catch(() => this.close());
    const timeout = setTimeout(() => this.close(), REPLY_TIMEOUT_MS);
    /** @type {Promise<Reply>} */
    const reply = new Promise((resolve, reject) => this.#pendingRequests.set(number, { resolve, reject }));
    return reply.finally(() => {
      clearTimeout(timeout);
      this.#pendingRequests.delete(number);
    });
  }

  /** @param {Record<string, unknown>} message any peer's broadcast */
  receive(message) {
    if (message.type === "gone" && message.relay === this.#relayId) this.close();
    if (message.type === "down" && message.channel === this.#id) this.#incoming.add(message.sequence, message);
  }

  close() {
    if (this.#isClosed) return;
    this.#isClosed = true;
    clearTimeout(this.#heartbeatTimer);
    this.#incoming.clear();
    this.#send({ close: true });
    for (const { reject } of this.#pendingRequests.values()) reject(new Error("offline"));
    this.#onClose();
  }

  /** @param {Record<string, unknown>} message from the forwarder, in the order in which it was sent */
  #handle(message) {
    if (message.closed) {
      this.close();
    } else if (message.ping) {
      this.#sendHeartbeat();
    } else if (message.salt) {
      this.#resolveSalt(String(message.salt));
    } else {
      const ciphertext = String(message.sealed);
      this.#receiveQueue = this.#receiveQueue.then(() => this.#decryptAndDeliver(ciphertext)).catch(() => {});
    }
  }

  #sendHeartbeat() {
    // A request that is under way does the same job. Like any other, this one closes the channel if no reply comes.
    if (!this.#pendingRequests.size) sendHello(this).catch(() => {});
  }

  #scheduleHeartbeat() {
    clearTimeout(this.#heartbeatTimer);
    this.#heartbeatTimer = setTimeout(() => this.#sendHeartbeat(), HEARTBEAT_INTERVAL_MS);
  }

  /** @param {object} content */
  #send(content) {
    this.#sentCount += 1;
    const letter = { channel: this.#id, ...content };
    this.#peers.broadcast({ type: "up", relay: this.#relayId, sequence: this.#sentCount, letter }, this.peer);
  }

  /** @param {object} content */
  async #encryptAndSend(content) {
    const cipher = await this.#cipher;
    this.#send({ sealed: await cipher.encrypt(content) });
  }

  /** @param {string} ciphertext */
  async #decryptAndDeliver(ciphertext) {
    const cipher = await this.#cipher;
    const content = await cipher.decrypt(ciphertext, this.#dictionary);
    this.#dictionary ||= content.reply?.result?.dictionary ?? "";
    if (this.#isClosed) return;
    if (content.update) {
      this.#listener.event("update", content.update);
    } else if (this.#pendingRequests.has(content.number)) {
      this.#pendingRequests.get(content.number)?.resolve(content.reply);
      this.#scheduleHeartbeat();
    }
  }
}
