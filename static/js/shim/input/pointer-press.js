// Tells whether this page's user is holding the pointer down, as they do while they drag or draw a wall.

/**
 * Starts to listen, and returns the function that tells.
 * @param {() => void} onRelease
 */
export function watchPointerPress(onRelease) {
  let isPressed = false;
  /** @param {PointerEvent} event */
  function update({ buttons }) {
    const wasPressed = isPressed;
    isPressed = buttons !== 0;
    if (wasPressed && !isPressed) onRelease();
  }
  // A browser's own menu swallows the release, which the next move then shows.
  for (const name of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    addEventListener(name, update, true);
  }
  return () => isPressed;
}
