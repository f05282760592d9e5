// Lets tests control time instead of waiting for it.

/** Lets all pending promise callbacks run. */
export function flush() {
  return new Promise((resolve) => setImmediate(resolve));
}

/** Mocks `setTimeout` for one test. Returns a function that moves time on, and lets the results run. */
export function mockTime(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  return async (ms) => {
    await flush();
    t.mock.timers.tick(ms);
    await flush();
  };
}

/** Waits for a condition that depends on WebCrypto, which works on other threads. */
export async function until(condition) {
  const deadline = performance.now() + 20_000;
  while (!condition()) {
    if (performance.now() > deadline) throw new Error(`Never true: ${condition}`);
    await flush();
  }
}
