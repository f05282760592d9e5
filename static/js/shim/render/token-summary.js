// A token's side, name and tags in one line, as its label on the table and its row in the fight panel show them.
/** @import { TokenView } from "../protocol" */
import { html, nothing } from "lit-html";
import { icon, sideIcon } from "./icons.js";

// The tag for the kind of the last move is a word.
const WORD_TAG = "moved";

/**
 * A long name is cut short, but never its number.
 * @param {TokenView} token @param {{ withName: boolean, withSuffix: boolean }} parts
 */
export function tokenSummary(token, { withName, withSuffix }) {
  const name = withName ? html`${sideIcon(token.side)}<span class="ez-name">${token.name}</span>` : nothing;
  const suffix = withSuffix && token.suffix ? html`<span class="ez-tag ez-suffix">${token.suffix}</span>` : nothing;
  const tags = token.marks.map((text, index) => {
    const key = token.icons?.[index] ?? WORD_TAG;
    if (key === WORD_TAG) return html`<span class="ez-tag ez-word">${text}</span>`;
    return html`<span class="ez-tag" title=${text}>${icon(key)}<span class="ez-visually-hidden">${text}</span></span>`;
  });
  return html`${name}${suffix}${tags}`;
}
