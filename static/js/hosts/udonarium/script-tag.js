// /shim.js: the sidecar is wherever this file came from.
import { socketLink } from "../../shim/socket-link.js";
import { attach } from "./adapter.js";

const { src } = /** @type {HTMLScriptElement} */ (document.currentScript);
attach(socketLink(new URL(".", src).href));
