// Two ways to turn many calls into few runs.
import { logError, safely } from "./errors.js";

/**
 * Returns a function that runs `work` once it has not been called for `ms`.
 * @param {number} ms
 * @param {() => unknown} work
 */
export function debounce(ms, work) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(safely(work), ms);
  };
}

/**
 * Returns a function that runs `work`, but never twice at once. All calls made during a run cause one more run.
 * Its promise resolves when no run is left.
 * @param {() => Promise<unknown>} work
 * @returns {() => Promise<void>}
 */
export function singleFlight(work) {
  /** @type {Promise<void> | null} */
  let running = null;
  let isRequested = false;
  async function runWhileRequested() {
    while (isRequested) {
      isRequested = false;
      await work().catch(logError);
    }
    running = null;
  }
  return () => {
    isRequested = true;
    running ??= Promise.resolve().then(runWhileRequested);
    return running;
  };
}
