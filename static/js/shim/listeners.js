// A list of callbacks, for classes that offer an `on…` method.
import { safely } from "./errors.js";

/**
 * A listener that throws is logged, and does not keep the others from being called.
 * @template {unknown[]} A the listeners' arguments
 */
export class Listeners {
  /** @type {Set<(...args: A) => unknown>} */
  #listeners = new Set();

  /**
   * Adds a listener, and returns the function that removes it.
   * @param {(...args: A) => unknown} listener
   */
  add(listener) {
    const wrapped = safely(listener);
    this.#listeners.add(wrapped);
    return () => {
      this.#listeners.delete(wrapped);
    };
  }

  /** @param {A} args */
  emit(...args) {
    for (const listener of [...this.#listeners]) listener(...args);
  }
}
