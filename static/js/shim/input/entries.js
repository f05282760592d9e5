// Does what a menu entry, a button or a field says when the user activates it. The sidecar describes each as an `Entry`.
/** @import { Host, OpenLink } from "../host" */
/** @import { Entry, Point } from "../protocol" */
/** @import { OpenPanel, Panels } from "../render/panels.js" */
/** @import { Commands } from "./commands.js" */
/** @import { Targets } from "./targets.js" */
import { download, INVITATION_FILE } from "../download.js";
import { strings } from "../strings.js";
import { DoubleClickGuard } from "./double-click-guard.js";

/** @typedef {"accepted" | "refused" | "cancelled"} Outcome */

export class Entries {
  #host;
  #panels;
  #commands;
  #targets;
  #showAlert;
  #readFile;
  #doubleClickGuard = new DoubleClickGuard();
  /** The panel value that the next click on the table fills in. @type {{ panel: OpenPanel, key: string } | null} */
  #pointRequest = null;

  /**
   * @param {{ host: Host, panels: Panels, commands: Commands, targets: Targets, showAlert: (message: string) => void,
   *   readFile?: OpenLink["readFile"] }} parts
   */
  constructor({ host, panels, commands, targets, showAlert, readFile }) {
    this.#readFile = readFile;
    this.#host = host;
    this.#panels = panels;
    this.#commands = commands;
    this.#targets = targets;
    this.#showAlert = showAlert;
  }

  /**
   * Sends the entry's command, if it has one. Unless that is refused, does the rest of what the entry says.
   * @param {Entry} entry
   * @param {OpenPanel} [panel] the panel that the entry is in
   * @param {string} [widgetId] of the widget beside which a refusal is shown
   * @returns {Promise<Outcome>} "cancelled" if the user was warned and did not go ahead
   */
  async activate(entry, panel, widgetId = "") {
    this.#doubleClickGuard.guardCurrentClick();
    // What was said of an earlier import would be taken for this one's result.
    if (entry.resets_fields) this.#showAlert("");
    if (entry.command && panel?.content?.place === "corner") this.#commands.clearLastResult();
    let refusal = entry.why;
    let isCancelled = false;
    if (entry.command && !refusal) {
      const reply = await this.#commands.run(entry.command);
      refusal = reply?.error?.message;
      isCancelled = !reply;
    }
    panel?.clearRefusals();
    if (refusal) this.#showRefusal(refusal, panel, widgetId);
    else if (!isCancelled) this.#applyLocally(entry, panel);
    await panel?.refresh();
    if (refusal) return "refused";
    return isCancelled ? "cancelled" : "accepted";
  }

  /**
   * Presses the panel's primary button if it is enabled, and closes the panel.
   * @param {OpenPanel} panel
   */
  async pressPrimary(panel) {
    const button = panel.widgets.find((widget) => widget.primary && widget.close);
    if (!button || button.why || !panel.isOpen) return;
    // Closed first, so that a second click or a repeated Enter does nothing.
    panel.close();
    await this.activate({ ...button, label: "" });
  }

  /** Whether an open panel is waiting for the user to click a point on the table. */
  get isPickingPoint() {
    return this.#pointRequest?.panel.isOpen ?? false;
  }

  /**
   * Gives the clicked point to the panel that asked for one.
   * @param {Point} at
   */
  pickPoint(at) {
    const request = this.#pointRequest;
    this.#pointRequest = null;
    request?.panel.set({ [request.key]: at });
  }

  /** @param {string} refusal @param {OpenPanel | undefined} panel @param {string} widgetId */
  #showRefusal(refusal, panel, widgetId) {
    // The user may have left a field by closing its window.
    const isOnScreen = panel?.isOpen && panel.element?.isConnected !== false;
    if (isOnScreen && panel.content?.place === "window") panel.refusals.set(widgetId, refusal);
    else this.#showAlert(refusal);
  }

  /** @param {Entry} entry @param {OpenPanel} [panel] */
  #applyLocally(entry, panel) {
    if (entry.set) panel?.set(entry.set);
    if (entry.close) panel?.close();
    if (entry.resets_fields) this.#panels.discardDrafts();
    if (entry.target) this.#targets.toggle(entry.target);
    const advice = [
      ...(entry.reveal ?? []).map((token) => this.#host.reveal?.(token)),
      ...(entry.mark_down ?? []).map((token) => this.#host.markDown?.(token, true)),
      ...(entry.mark_up ?? []).map((token) => this.#host.markDown?.(token, false)),
    ].findLast(Boolean);
    if (advice) this.#showAlert(advice);
    if (entry.pick && panel) this.#pointRequest = { panel, key: entry.pick };
    if (entry.open) {
      this.#panels.closeBands();
      this.#panels.show(entry.open);
    }
    if (entry.download) download(entry.download.name, entry.download.text);
    if (entry.invite) this.#saveInvitation(entry.done ?? "");
    if (entry.palette && this.#host.guests?.addToPalette(entry.palette.token, entry.palette.lines)) {
      this.#showAlert(entry.palette.done);
    }
  }

  /** @param {string} done what to say once it is saved */
  async #saveInvitation(done) {
    const page = await this.#readFile?.("invitation.html").catch(() => null);
    if (page) download(INVITATION_FILE, page);
    this.#showAlert(page ? done : strings.noInvitation);
  }
}
