// The entry point of the mod: the index.js that PlanarAlly imports.
import { OnDemandLink } from "../../shim/connection/on-demand-link.js";
import { socketLink } from "../../shim/connection/socket-link.js";
import { safely } from "../../shim/errors.js";
import { showUnsupportedHost } from "../../shim/start.js";
import { attach } from "./adapter.js";
import { findInternals } from "./internals.js";
import { address } from "./sidecar-address.js";

// A campaign may list two versions of the mod. The first to start serves the page.
const ON_MOD_LOADED = Symbol.for("engagement-zones");

/** @returns {() => void} to be called whenever the host loads the mod */
function startShim() {
  const internals = findInternals();
  if (internals) return attach(internals, new OnDemandLink(socketLink(address)));
  showUnsupportedHost();
  return () => {};
}

/** The hooks that PlanarAlly calls. */
export const events = {
  init: safely(() => {
    const page = /** @type {Record<symbol, () => void>} */ (/** @type {unknown} */ (window));
    page[ON_MOD_LOADED] ??= startShim();
    page[ON_MOD_LOADED]();
  }),
};
