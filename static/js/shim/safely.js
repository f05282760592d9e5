/** @param {unknown} error */
export function report(error) {
  console.warn("engagement-zones:", error);
}

/**
 * For every function that the host or the browser calls: a fault of ours must never reach them.
 * @template {unknown[]} A
 * @template R
 * @param {(...args: A) => R} work
 * @returns {(...args: A) => R | undefined}
 */
export function safely(work) {
  return (...args) => {
    try {
      const result = work(...args);
      if (result instanceof Promise) result.catch(report);
      return result;
    } catch (error) {
      report(error);
    }
  };
}

/**
 * Runs `work` once the calls have paused.
 * @param {number} ms
 * @param {() => unknown} work
 */
export function afterPause(ms, work) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(safely(work), ms);
  };
}

/**
 * Runs `work` one at a time. However many calls come in meanwhile, they cause one more run.
 * @param {() => Promise<unknown>} work
 * @returns {() => Promise<void>}
 */
export function coalesced(work) {
  /** @type {Promise<void> | null} */
  let running = null;
  let wanted = false;
  async function drain() {
    while (wanted) {
      wanted = false;
      await work().catch(report);
    }
    running = null;
  }
  return () => {
    wanted = true;
    running ??= Promise.resolve().then(drain);
    return running;
  };
}
