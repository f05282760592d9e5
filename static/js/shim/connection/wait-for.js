// Turns an event into a promise.

/**
 * Waits for the next event after which `condition` is true, or for the timeout if one is given.
 * @param {(listener: () => void) => () => void} subscribe @param {() => unknown} condition @param {number} [timeoutMs]
 * @returns {Promise<void>}
 */
export function waitFor(subscribe, condition, timeoutMs) {
  return new Promise((resolve) => {
    const timer = timeoutMs === undefined ? 0 : setTimeout(finish, timeoutMs);
    const unsubscribe = subscribe(() => {
      if (condition()) finish();
    });
    function finish() {
      clearTimeout(timer);
      unsubscribe();
      resolve();
    }
  });
}
