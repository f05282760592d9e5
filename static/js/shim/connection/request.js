// Gives a request on a link the types of its hook.
/** @import { Link } from "../host" */
/** @import { Hooks, Response } from "./requests" */

/**
 * Sends a message to a hook. Rejects if the link loses it.
 * @template {keyof Hooks} Hook
 * @param {Link} link @param {Hook} hook @param {Hooks[Hook]["keys"]} message
 */
export function request(link, hook, message) {
  return /** @type {Promise<Response<Hooks[Hook]["result"]>>} */ (link.request(hook, message));
}
