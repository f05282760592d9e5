// Holds one socket for each page that is allowed one.
/** @import { News, Request } from "./port-link.js" */
import { sharedAddress } from "../shim/identity.js";
import { coalesced, safely } from "../shim/safely.js";
import { socketLink } from "../shim/socket-link.js";
import { addedSites, isAllowed, sidecarAddress } from "./options.js";

/** @type {Set<() => void>} */
const hangUps = new Set();

/** @param {chrome.runtime.Port} port */
async function serve(port) {
  /** @type {import("../shim/host").Link | undefined} */
  let link;
  /** @param {News} news */
  const tell = (news) => hangUps.has(hangUp) && port.postMessage(news);
  function hangUp() {
    hangUps.delete(hangUp);
    link?.close();
    port.disconnect();
  }
  hangUps.add(hangUp);
  port.onDisconnect.addListener(hangUp);
  port.onMessage.addListener(async (/** @type {Request} */ { number, hook, message }) => {
    tell({ type: "reply", number, reply: (await link?.request(String(hook), message).catch(() => null)) ?? null });
  });
  // The sidecar trusts this worker's origin, so the page's own is checked here.
  const origin = port.sender?.origin ?? "";
  if (origin !== location.origin && !(await isAllowed(origin))) {
    return tell({ type: "down", why: chrome.i18n.getMessage("notAllowed", origin) });
  }
  const address = port.name ? sharedAddress(port.name) : await sidecarAddress();
  if (!address || !hangUps.has(hangUp)) return;
  link = socketLink(address)({
    up: () => tell({ type: "up", address }),
    down: (why) => tell({ type: "down", why }),
    event: (name, data) => tell({ type: "event", name, data }),
  });
}

/** Each page connects again by itself, and meets the new options. */
function hangUpAll() {
  for (const hangUp of hangUps) hangUp();
}

const injectIntoAddedSites = coalesced(async () => {
  const matches = await addedSites();
  await chrome.scripting.unregisterContentScripts();
  if (!matches.length) return;
  await chrome.scripting.registerContentScripts([
    { id: "bridge", matches, js: ["bridge.js"], runAt: "document_start" },
    { id: "page", matches, js: ["page.js"], runAt: "document_end", world: "MAIN" },
  ]);
});

chrome.runtime.onConnect.addListener(safely(serve));
chrome.runtime.onInstalled.addListener(injectIntoAddedSites);
chrome.storage.onChanged.addListener(hangUpAll);
chrome.permissions.onRemoved.addListener(injectIntoAddedSites);
chrome.permissions.onRemoved.addListener(hangUpAll);
chrome.permissions.onAdded.addListener(
  safely(async () => {
    await injectIntoAddedSites();
    // The page that was just allowed joins in at once: reloading it would lose its table.
    const [tab] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
    if (!tab?.id || !tab.url || !(await isAllowed(new URL(tab.url).origin))) return;
    const isThere = await chrome.tabs.sendMessage(tab.id, "state").then(
      () => true,
      () => false,
    );
    if (isThere) return;
    await chrome.scripting.executeScript({ target: { tabId: tab.id }, files: ["bridge.js"] });
    await chrome.scripting.executeScript({ target: { tabId: tab.id }, files: ["page.js"], world: "MAIN" });
  }),
);
