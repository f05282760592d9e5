// The content script that passes messages between the page and the extension's service worker.
// A public page may not connect to loopback, but the worker may.
import { onDomMessage, sendDomMessage, TO_PAGE, TO_WORKER } from "./dom-messages.js";
import { openPort } from "./port-link.js";

/** For each of the page's links, by number, the function that sends on its port. @type {Map<number, ReturnType<typeof openPort>>} */
const ports = new Map();

onDomMessage(TO_WORKER, ({ link, address, request }) => {
  const send = ports.get(link);
  if (send) {
    send(request);
  } else {
    // A link's first message opens it.
    const port = openPort((message) => sendDomMessage(TO_PAGE, { link, message }), address);
    ports.set(link, port);
  }
});

// The popup and the worker ask for the shim's state.
chrome.runtime.onMessage.addListener((_message, _sender, respond) => {
  respond(document.documentElement.dataset.engagementZones ?? "");
});
