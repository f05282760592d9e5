// Tells the fight panel which token the user has pressed on the table, and presses its buttons by their keys.
/** @import { InputParts } from "./table-input.js" */
import { hasRevision2 } from "../connection/revision.js";
import { safely } from "../errors.js";

const FIELDS = ".ez-window, textarea, select, [contenteditable], input:not([type=checkbox])";

/**
 * Adds the listeners.
 * @param {Pick<InputParts, "host" | "client" | "panels" | "entries" | "targets">} parts
 */
export function listenToFightPanel({ host, client, panels, entries, targets }) {
  const fightPanel = () => (hasRevision2(client.activeView) ? panels.find("tracker") : undefined);

  /** @param {PointerEvent} event */
  function select(event) {
    // While the user aims, a press on a token means that token as a target.
    const awaitsTarget = panels.find("line_of_fire") && !targets.list().length;
    const isAiming = event.altKey || awaitsTarget || [...panels.open].some(({ content }) => content?.aims);
    const token = fightPanel() && !isAiming && host.isOnTable(event) ? host.tokenAt(event) : null;
    if (token && token !== fightPanel()?.values.selected) fightPanel()?.set({ selected: token });
  }

  /** @param {KeyboardEvent} event */
  async function pressShortcut(event) {
    const isTyping = event.isComposing || (event.target instanceof Element && event.target.closest(FIELDS));
    if (isTyping || event.repeat || event.ctrlKey || event.altKey || event.metaKey) return;
    const panel = fightPanel();
    // A digit that misses a field of a large window must not act, and neither must one whose button is folded away.
    const shown = [...document.querySelectorAll(".ez-corner [aria-keyshortcuts]")];
    const isShown = shown.some((button) => button.getAttribute("aria-keyshortcuts") === event.key);
    if (!panel || !isShown || [...panels.open].some(({ content }) => content?.wide)) return;
    event.preventDefault();
    // The buttons may still be those of the token that was selected a moment ago.
    await panel.refresh();
    const button = panel.widgets.find((widget) => widget.shortcut === event.key);
    if (button) await entries.activate(button, panel);
  }

  // A new turn brings its own token into the panel.
  let lastTurn = "";
  client.onUpdate(() => {
    const { round = 0, tokens = {} } = client.view ?? {};
    const turn = String([round, Object.keys(tokens).filter((id) => tokens[id].turn)]);
    if (turn !== lastTurn && fightPanel()?.values.selected) fightPanel()?.set({ selected: null });
    lastTurn = turn;
  });
  addEventListener("pointerdown", safely(select), true);
  addEventListener("keydown", safely(pressShortcut), true);
}
