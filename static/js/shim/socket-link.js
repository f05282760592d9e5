import { io } from "socket.io-client";

const PATIENCE_MS = 20_000;
const ASK_WHY_MS = 5000;

/**
 * @param {string} ownAddress the sidecar's, with any path prefix
 * @returns {import("./host").OpenLink}
 */
export function socketLink(ownAddress) {
  return (listener, address = ownAddress) => {
    const base = new URL(address.endsWith("/") ? address : `${address}/`);
    const socket = io(base.origin, {
      path: `${base.pathname}socket.io/`,
      transports: ["websocket"],
      forceNew: true,
      reconnectionDelay: 300,
      reconnectionDelayMax: 3000,
    });
    let askAgainAt = 0;
    socket.on("connect", () => listener.up(base.href));
    socket.on("disconnect", (reason) => {
      listener.down();
      // The library does not retry after a goodbye from the server, such as that of a worker that retires.
      if (reason === "io server disconnect") socket.connect();
    });
    socket.on("connect_error", async () => {
      if (performance.now() < askAgainAt) return;
      askAgainAt = performance.now() + ASK_WHY_MS;
      // A WebSocket never tells why it failed, but a plain request does.
      const answer = await fetch(new URL("healthz", base)).catch(() => null);
      const why = answer?.status === 403 ? await answer.text() : undefined;
      if (!socket.connected) listener.down(why);
    });
    socket.onAny(listener.event);
    return {
      request: (hook, message) =>
        socket.connected
          ? socket.timeout(PATIENCE_MS).emitWithAck(hook, message)
          : Promise.reject(new Error("offline")),
      close: () => void socket.off().offAny().close(),
    };
  };
}
