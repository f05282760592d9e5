// The page's world and the extension's share nothing but the DOM, so they talk in events that carry text.
export const TO_WORKER = "engagement-zones:to-worker";
export const TO_PAGE = "engagement-zones:to-page";

/** @param {string} name @param {object} content */
export function cross(name, content) {
  document.dispatchEvent(new CustomEvent(name, { detail: JSON.stringify(content) }));
}

/** @param {string} name @param {(content: any) => void} listener */
export function onCrossing(name, listener) {
  document.addEventListener(name, (event) => listener(JSON.parse(/** @type {CustomEvent} */ (event).detail)));
}
