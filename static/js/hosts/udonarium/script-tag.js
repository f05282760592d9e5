// The entry point of /shim.js, for a page that loads the shim with a script tag. Its sidecar is the one that served it.
import { socketLink } from "../../shim/connection/socket-link.js";
import { attach } from "./adapter.js";

const { src } = /** @type {HTMLScriptElement} */ (document.currentScript);
attach(socketLink(new URL(".", src).href));
