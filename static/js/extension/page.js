// The content script that starts the shim. It runs in the page's own world, where the host's objects are, and reaches
// the sidecar through bridge.js.
import { attach } from "../hosts/udonarium/adapter.js";
import { onDomMessage, sendDomMessage, TO_PAGE, TO_WORKER } from "./dom-messages.js";
import { portLink } from "./port-link.js";

let lastLink = 0;

attach(
  portLink((onMessage, address) => {
    const link = ++lastLink;
    onDomMessage(TO_PAGE, (content) => {
      if (content.link === link) onMessage(content.message);
    });
    sendDomMessage(TO_WORKER, { link, address });
    return (request) => sendDomMessage(TO_WORKER, { link, request });
  }),
);
