import { html, nothing, render } from "lit-html";
import { PROTOCOL } from "../shim/routes.js";
import { safely } from "../shim/safely.js";
import { isAllowed, isBuiltIn, pattern, readAddress, sidecarAddress } from "./options.js";
import { linkOver, openPort } from "./port-link.js";

const say = chrome.i18n.getMessage;
const state = { sidecar: say("searching"), isUp: false, fault: "" };

async function currentPage() {
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  const origin = tab?.url?.startsWith("http") ? new URL(tab.url).origin : "";
  const link = tab?.id ? await chrome.tabs.sendMessage(tab.id, "state").catch(() => null) : null;
  const allowed = await isAllowed(origin);
  // The shim leaves one word on the page: waiting, direct, relayed, cutOff or unknownHost.
  const status = !allowed ? "page_none" : link === null ? "page_reload" : `page_${link || "other"}`;
  return { origin, allowed, status: say(status) };
}

const draw = safely(async () => {
  const [{ origin, allowed, status }, address] = await Promise.all([currentPage(), sidecarAddress()]);
  const site = { origins: [pattern(origin)] };
  const toggle = () => (allowed ? chrome.permissions.remove(site) : chrome.permissions.request(site)).then(draw);
  render(
    html`<h1>${say("name")}</h1>
      <h2>${say("thisPage")}</h2>
      <p>${status}</p>
      ${origin && !isBuiltIn(origin) ? html`<button @click=${toggle}>${say(allowed ? "forget" : "allow", origin)}</button>` : nothing}
      <h2>${say("sidecar")}</h2>
      <p role="status">${state.isUp ? "✓" : "✕"} ${state.sidecar}</p>
      <label>${say("address")} <input value=${address} spellcheck="false" @change=${changeAddress}></label>
      <p role="alert">${state.fault}</p>`,
    /** @type {HTMLElement} */ (document.querySelector("main")),
  );
});

/** @param {Event} event */
async function changeAddress(event) {
  const box = /** @type {HTMLInputElement} */ (event.target);
  const address = readAddress(box.value);
  state.fault = address ? "" : say("badAddress", box.value);
  if (address) {
    box.value = address;
    await chrome.storage.local.set({ address });
  }
  draw();
}

const link = linkOver(openPort)({
  up: safely(async () => {
    const { result, error } = await link.request("hello", { protocol: PROTOCOL, language: navigator.language });
    Object.assign(state, { isUp: !error, sidecar: error?.message ?? say("connected", String(result?.version)) });
    draw();
  }),
  down(why) {
    Object.assign(state, { isUp: false, sidecar: why ?? say("notFound") });
    draw();
  },
  event() {},
});
document.documentElement.lang = chrome.i18n.getUILanguage();
document.title = say("name");
draw();
