/** @import { OpenLink } from "../shim/host" */
/** @import { Reply } from "../shim/protocol" */

/**
 * What passes between a page or the popup, and the service worker that holds the socket.
 * @typedef {{ type: "up", address?: string } | { type: "down", why?: string } | { type: "event", name: string, data: unknown }
 *   | { type: "reply", number: number, reply: Reply | null }} News
 * @typedef {{ number: number, hook: string, message: object }} Request
 */

const RECONNECT_MS = 1000;

/**
 * A port to the worker that comes back when the browser has put the worker to sleep.
 * @param {(news: News) => void} hear
 * @param {string} address of a shared sidecar, or empty for the user's own
 * @returns {(request: Request | null) => void} sends a request, or with null hangs up
 */
export function openPort(hear, address) {
  let isOpen = true;
  /** @type {chrome.runtime.Port | null} */
  let port = null;
  function connect() {
    // After an update or removal of the extension, a page's old script is cut off for good.
    if (!isOpen || !chrome.runtime?.id) return;
    port = chrome.runtime.connect({ name: address });
    port.onMessage.addListener(hear);
    port.onDisconnect.addListener(() => {
      void chrome.runtime.lastError;
      port = null;
      hear({ type: "down" });
      setTimeout(connect, RECONNECT_MS);
    });
  }
  connect();
  return (request) => {
    if (!request) {
      isOpen = false;
      port?.disconnect();
    } else if (port && isOpen) port.postMessage(request);
    else hear({ type: "reply", number: request.number, reply: null });
  };
}

/**
 * @param {typeof openPort} open
 * @returns {OpenLink}
 */
export function linkOver(open) {
  return (listener, address = "") => {
    /** @type {Map<number, (reply: Reply | null) => void>} */
    const waiting = new Map();
    let sent = 0;
    function failAll() {
      for (const settle of waiting.values()) settle(null);
    }
    const send = open((news) => {
      if (news.type === "reply") waiting.get(news.number)?.(news.reply);
      else if (news.type === "event") listener.event(news.name, news.data);
      else if (news.type === "up") listener.up(news.address);
      else {
        failAll();
        listener.down(news.why);
      }
    }, address);
    return {
      request: (hook, message) =>
        new Promise((resolve, reject) => {
          const number = ++sent;
          waiting.set(number, (reply) => {
            waiting.delete(number);
            if (reply) resolve(reply);
            else reject(new Error("offline"));
          });
          send({ number, hook, message });
        }),
      close() {
        send(null);
        failAll();
      },
    };
  };
}
