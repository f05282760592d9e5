// Style sheets are bundled as text, so that the shim is one file.

/**
 * Adds a style sheet to the page.
 * @param {string} css
 */
export function addStyle(css) {
  const element = document.createElement("style");
  element.textContent = css;
  document.head.append(element);
}
