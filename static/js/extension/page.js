// Runs in the page's own world, where the host's objects are.
import { attach } from "../hosts/udonarium/adapter.js";
import { cross, onCrossing, TO_PAGE, TO_WORKER } from "./crossing.js";
import { linkOver } from "./port-link.js";

let links = 0;

attach(
  linkOver((hear, address) => {
    const link = ++links;
    onCrossing(TO_PAGE, (content) => content.link === link && hear(content.news));
    cross(TO_WORKER, { link, address });
    return (request) => cross(TO_WORKER, { link, request });
  }),
);
