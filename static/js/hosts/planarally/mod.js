// The mod's index.js, which PlanarAlly imports.
/** @import { Link, LinkListener } from "../../shim/host" */
import { safely } from "../../shim/safely.js";
import { socketLink } from "../../shim/socket-link.js";
import { standAside } from "../../shim/start.js";
import { attach } from "./adapter.js";
import { findSeams } from "./seams.js";
import { address } from "./sidecar-address.js";

// A campaign may list two versions of the mod. The first to start serves the page.
const RUNNING = Symbol.for("engagement-zones");
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/**
 * A remote player has no sidecar of their own, and looking for one would make their browser ask for permission.
 * @param {() => boolean} isGm
 */
function linkOnDemand(isGm) {
  /** @type {Link | null} */
  let link = null;
  /** @type {LinkListener} */
  let listener;
  return {
    /** @param {LinkListener} given @param {string} [shared] @returns {Link} */
    open(given, shared) {
      if (shared) return socketLink(shared)(given);
      listener = given;
      return {
        request: (hook, message) => link?.request(hook, message) ?? Promise.reject(new Error("offline")),
        close: () => link?.close(),
      };
    },
    wake() {
      if (isGm() || LOOPBACK.test(location.hostname)) link ??= socketLink(address)(listener);
    },
  };
}

function startOnce() {
  const seams = findSeams();
  if (seams) return attach(seams, linkOnDemand);
  standAside();
  return () => {};
}

export const events = {
  init: safely(() => {
    const page = /** @type {Record<symbol, () => void>} */ (/** @type {unknown} */ (window));
    page[RUNNING] ??= startOnce();
    page[RUNNING]();
  }),
};
