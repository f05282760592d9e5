// Shows a namesake's number in PlanarAlly's selection box, edit dialog and initiative list.
//
// The numbers are generated content of a style sheet. So the host's elements stay as Vue has made them, and no number
// can get into a field that is saved.
/** @import { Shim } from "../../shim/host" */
/** @import { Board } from "./board.js" */
/** @import { HostObject } from "./internals.js" */
import { shallowRef, watch } from "vue";
import { safely } from "../../shim/errors.js";

const SELECTION_NAME = "#selection-name";
// The dialog has no id. Its owner has the first of these on every tab, and others have the second beside the name.
const DIALOG_TITLE =
  ".modal-container:has(#variant-switcher, #shapeselectiondialog-name) > .modal-header > :first-child";
// While a row is dragged, the rows are not in the order of the host's data.
const INITIATIVE_LIST = "#initiative-list:not(:has(.moving-entry))";
const INITIATIVE_ROW = ".initiative-entry:not(.initiative-slide-leave-active)";

/**
 * Keeps the numbers up to date with the host's selection and initiative.
 * @param {Board} board @param {Shim} shim
 * @returns {() => void} to be called whenever the view has changed
 */
export function showNumberedNames(board, shim) {
  const { state, systems, initiativeStore } = board.internals;
  const viewChanges = shallowRef(0);

  /** @param {number | undefined} shapeId a token's, or its shown variant's */
  function suffixOf(shapeId) {
    if (shapeId === undefined) return "";
    const piece = [...board.pieces.values()].find(({ shape, base }) => shape.id === shapeId || base.id === shapeId);
    return piece ? (shim.tokenView(piece.id)?.suffix ?? "") : "";
  }

  function selectionRules() {
    const { focus, selected } = state.selected.reactive;
    const suffix = suffixOf(focus);
    if (!suffix) return [];
    const rules = [appendRule(SELECTION_NAME, suffix)];
    // The tab with the trackers shows no name, so the title gets both. With several selected, the tabs differ in whose they are.
    const name = state.properties.reactive.data.get(focus)?.name ?? "";
    if (selected.size === 1) rules.push(appendRule(DIALOG_TITLE, ` - ${name}${suffix}`));
    return rules;
  }

  /** The host's own condition for giving an entry a row. @param {HostObject} entry */
  function isListed({ isVisible, localId }) {
    if (state.game.reactive.isDm || isVisible) return true;
    return localId !== undefined && systems.access.hasAccessTo(localId, "edit");
  }

  function initiativeRules() {
    const entries = /** @type {HostObject[]} */ (initiativeStore.getDataSet()).filter(isListed);
    return entries.flatMap(({ localId, isGroup }, index) => {
      // A group's row stands for all of its tokens.
      const suffix = isGroup ? "" : suffixOf(localId);
      const selector = `${INITIATIVE_LIST} > :nth-child(${index + 1} of ${INITIATIVE_ROW}) .actor-name`;
      return suffix ? [appendRule(selector, suffix)] : [];
    });
  }

  const buildStyle = safely(() => {
    // Reading it makes Vue run this function again after a change of the view.
    void viewChanges.value;
    return [...selectionRules(), ...initiativeRules()].join("\n");
  });
  const style = document.head.appendChild(document.createElement("style"));
  watch(buildStyle, (css) => {
    style.textContent = css ?? "";
  });
  return () => {
    viewChanges.value += 1;
  };
}

/** @param {string} selector @param {string} text */
function appendRule(selector, text) {
  return `${selector}::after { content: "${CSS.escape(text)}"; }`;
}
