// Runs in the extension's world of the page. A public page may not reach loopback, but the worker may.
import { cross, onCrossing, TO_PAGE, TO_WORKER } from "./crossing.js";
import { openPort } from "./port-link.js";

/** @type {Map<number, ReturnType<typeof openPort>>} */
const ports = new Map();

onCrossing(TO_WORKER, ({ link, address, request }) => {
  const send = ports.get(link);
  if (send) send(request);
  else
    ports.set(
      link,
      openPort((news) => cross(TO_PAGE, { link, news }), address),
    );
});

chrome.runtime.onMessage.addListener((_message, _sender, answer) => {
  answer(document.documentElement.dataset.engagementZones ?? "");
});
