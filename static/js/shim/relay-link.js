/** @import { Link, LinkListener, OpenLink, Peers } from "./host" */
/** @import { Reply } from "./protocol" */
import { randomId } from "./identity.js";
import { safely } from "./safely.js";
import { agree } from "./sealing.js";

const SEEK_MS = 2000;
const PATIENCE_MS = 10_000;

/**
 * Reaches a sidecar through whichever peer offers to relay for it. relaying.js is that peer's part.
 * @param {Peers} peers
 * @param {string} key the sidecar's
 * @returns {OpenLink}
 */
export function relayLink(peers, key) {
  return (listener) => {
    /** @type {Channel | null} */
    let channel = null;
    let seeking = 0;

    function seek() {
      clearTimeout(seeking);
      peers.broadcast({ type: "seek", key });
      seeking = setTimeout(safely(seek), SEEK_MS);
    }

    function lost() {
      channel = null;
      listener.down();
      seeking = setTimeout(safely(seek), SEEK_MS / 4);
    }

    const stops = [
      peers.onMessage((message, from) => {
        if (channel) channel.hear(message);
        else if (message.type === "offer" && message.key === key) {
          clearTimeout(seeking);
          channel = new Channel(peers, key, String(message.relay), from, listener, lost);
        }
      }),
      peers.onLeave((peer) => peer === channel?.peer && channel.end()),
    ];
    seek();
    return {
      request: (hook, message) => channel?.request(hook, message) ?? Promise.reject(new Error("offline")),
      close() {
        for (const stop of stops) stop();
        channel?.end();
        clearTimeout(seeking);
      },
    };
  };
}

/** One sealed conversation through one relay. It ends at the first silence; forged letters are ignored. */
class Channel {
  #id = randomId();
  #sent = 0;
  #ended = false;
  /** @type {Map<number, { resolve: (reply: Reply) => void, reject: (error: Error) => void }>} */
  #open = new Map();
  /** @type {(salt: string) => void} */
  #salted = () => {};
  // Sealing is asynchronous, so each direction is a queue that keeps the order.
  /** @type {Promise<unknown>} */
  #outgoing = Promise.resolve();
  /** @type {Promise<unknown>} */
  #incoming = Promise.resolve();

  /**
   * @param {Peers} peers @param {string} key @param {string} relay @param {string} peer
   * @param {LinkListener} listener @param {() => void} onEnd
   */
  constructor(peers, key, relay, peer, listener, onEnd) {
    this.peer = peer;
    this.relay = relay;
    this.listener = listener;
    this.onEnd = onEnd;
    /** @param {object} letter */
    this.post = (letter) => peers.broadcast({ type: "up", relay, letter: { channel: this.#id, ...letter } });
    const patience = setTimeout(() => this.end(), PATIENCE_MS);
    this.cipher = agree(key, (open) => {
      this.post({ open });
      return new Promise((resolve) => {
        this.#salted = resolve;
      });
    });
    this.cipher.then(
      () => {
        clearTimeout(patience);
        if (!this.#ended) listener.up();
      },
      () => this.end(),
    );
  }

  /** @type {Link["request"]} */
  request(hook, message) {
    const number = ++this.#sent;
    this.#outgoing = this.#outgoing
      .then(async () => this.post({ sealed: await (await this.cipher).seal({ number, hook, message }) }))
      .catch(() => this.end());
    const patience = setTimeout(() => this.end(), PATIENCE_MS);
    /** @type {Promise<Reply>} */
    const reply = new Promise((resolve, reject) => this.#open.set(number, { resolve, reject }));
    return reply.finally(() => {
      clearTimeout(patience);
      this.#open.delete(number);
    });
  }

  /** @param {Record<string, unknown>} message */
  hear(message) {
    if (message.type === "gone" && message.relay === this.relay) this.end();
    if (message.type !== "down" || message.channel !== this.#id) return;
    if (message.closed) this.end();
    else if (message.salt) this.#salted(String(message.salt));
    else this.#incoming = this.#incoming.then(() => this.#read(String(message.sealed))).catch(() => {});
  }

  /** @param {string} sealed */
  async #read(sealed) {
    const letter = await (await this.cipher).unseal(sealed);
    if (this.#ended) return;
    if (letter.update) this.listener.event("update", letter.update);
    else this.#open.get(letter.number)?.resolve(letter.reply);
  }

  end() {
    if (this.#ended) return;
    this.#ended = true;
    this.post({ close: true });
    for (const { reject } of this.#open.values()) reject(new Error("offline"));
    this.onEnd();
  }
}
