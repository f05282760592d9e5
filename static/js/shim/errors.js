// Keeps the shim's exceptions away from the host: they are logged, never thrown into its code.

/**
 * Logs a fault of the shim's to the console.
 * @param {unknown} error
 */
export function logError(error) {
  console.warn("engagement-zones:", error);
}

/**
 * Wraps a callback so that its exceptions and rejections are logged. Use it for all that the host or the browser calls.
 * @template {unknown[]} A
 * @template R
 * @param {(...args: A) => R} callback
 * @returns {(...args: A) => R | undefined}
 */
export function safely(callback) {
  return (...args) => {
    try {
      const result = callback(...args);
      if (result instanceof Promise) result.catch(logError);
      return result;
    } catch (error) {
      logError(error);
    }
  };
}
