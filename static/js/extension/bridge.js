// Runs in the extension's world of the page. A public page may not reach loopback, but the worker may.
import { cross, onCrossing, TO_PAGE, TO_WORKER } from "./crossing.js";
import { openPort } from "./port-link.js";

/** @type {ReturnType<typeof openPort> | null} */
let send = null;

onCrossing(TO_WORKER, (request) => {
  send ??= openPort((news) => cross(TO_PAGE, news));
  if (!request.open) send(request);
});

chrome.runtime.onMessage.addListener((_message, _sender, answer) => {
  answer(document.documentElement.dataset.engagementZones ?? "");
});
