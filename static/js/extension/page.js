// Runs in the page's own world, where the host's objects are.
import { attach } from "../hosts/udonarium/adapter.js";
import { cross, onCrossing, TO_PAGE, TO_WORKER } from "./crossing.js";
import { linkOver } from "./port-link.js";

attach(
  linkOver((hear) => {
    onCrossing(TO_PAGE, hear);
    cross(TO_WORKER, { open: true });
    return (request) => cross(TO_WORKER, request);
  }),
);
