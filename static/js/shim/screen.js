/** @import { Actions } from "./actions.js" */
/** @import { Look } from "./host" */
import { Frames } from "./frames.js";
import { Overlay } from "./overlay.js";
import { everyWidget } from "./planning.js";
import { afterPause, coalesced } from "./safely.js";
import { words } from "./words.js";

const NOTICE_MS = 12_000;
// A link that is back within this time was not worth mentioning.
const CUT_OFF_MS = 2000;

/** All that the shim shows. It is drawn again when something changes, and at no other time. */
export class Screen {
  #notice = "";
  #cutOff = false;
  #checking = false;
  #dismissed = false;
  #ticking = 0;
  /** @type {Set<string>} */
  #concealed = new Set();
  /** @type {unknown} */
  #dressedFor = null;
  #overlay;

  redraw = coalesced(async () => this.#draw());
  #forgetSoon = afterPause(NOTICE_MS, () => this.tell(""));
  #checkLinkSoon = afterPause(CUT_OFF_MS, () => {
    this.#cutOff = this.#isStranded;
    this.redraw();
  });

  /** @param {Actions} actions */
  constructor(actions) {
    this.actions = actions;
    this.#overlay = new Overlay(!actions.host.dress);
    this.frames = new Frames((entry, panel, label) => actions.press(entry, panel, label));
    actions.host.mountOverlay(this.#overlay.layer);
    actions.client.on("update", this.redraw);
    actions.client.on("seat", () => {
      this.#dressedFor = null;
      // The extension's popup reads this.
      const { seat, isRelayed } = actions.client;
      const seated = isRelayed ? "relayed" : "direct";
      document.documentElement.dataset.engagementZones = seat ? seated : this.#isCutOff ? "cutOff" : "waiting";
      this.checkLink();
    });
  }

  checkLink() {
    if (!this.#isStranded) [this.#cutOff, this.#dismissed, this.#checking] = [false, false, false];
    else if (!this.#checking) {
      // Only once: a page that tries to enter again and again must still be told.
      this.#checking = true;
      this.#checkLinkSoon();
    }
    this.redraw();
  }

  /** @param {string} message */
  tell(message) {
    this.#notice = message;
    if (message) this.#forgetSoon();
    this.redraw();
  }

  get #isCutOff() {
    return !this.actions.client.seat && this.actions.host.mark() !== null;
  }

  /** In a host with accounts, only a GM's page moves pictures and lets players in. */
  get #lacksGm() {
    const { accounts } = this.actions.host;
    return !!accounts && this.actions.host.mark() !== null && !accounts.isGm() && !accounts.hasGm();
  }

  get #isStranded() {
    return this.#isCutOff || this.#lacksGm;
  }

  get #whyStranded() {
    const { client, host } = this.actions;
    if (client.why) return client.why;
    if (this.#lacksGm) return client.seat ? words.picturesWait : words.noGm;
    const needsRelay = !client.view && !client.hasSidecar && !host.accounts?.isGm();
    return needsRelay && !isSecureContext ? words.insecure : words.cutOff;
  }

  #draw() {
    const { client, panels, targets, host } = this.actions;
    const open = [...panels.open];
    const notices = this.#notice ? [{ text: this.#notice, dismiss: () => this.tell("") }] : [];
    if (this.#cutOff && !this.#dismissed && client.view?.enabled !== false) {
      const dismiss = () => {
        this.#dismissed = true;
        this.redraw();
      };
      notices.push({ text: this.#whyStranded, dismiss });
    }
    this.frames.draw(open, notices, this.#status());
    const shapes = open.flatMap((panel) => panel.data?.shapes ?? []);
    this.#overlay.draw(client.view, !client.seat, shapes, host.targets ? [] : targets);
    if (client.view !== this.#dressedFor) host.dress?.((token) => this.#look(token));
    this.#dressedFor = client.view;
    clearTimeout(this.#ticking);
    const counts = open.some((panel) => everyWidget(panel.data?.items).some((widget) => widget.kind === "countdown"));
    if (counts) this.#ticking = setTimeout(this.redraw, 250);
  }

  /** What the settings say while this page has no seat. */
  #status() {
    const { client } = this.actions;
    if (client.seat) return "";
    if (client.why) return client.why;
    if (!client.mayFound) return this.#isCutOff ? this.#whyStranded : words.notStarted;
    if (this.#isCutOff) return client.hasSidecar ? words.takeOver : this.#whyStranded;
    return client.hasSidecar ? "" : words.noSidecar;
  }

  /**
   * A player's view leaves hidden tokens out, so a picture that is not in it is not shown.
   * @param {string} id
   * @returns {Look}
   */
  #look(id) {
    const { client, host } = this.actions;
    const view = client.view?.enabled ? client.view : null;
    const token = view?.tokens[id];
    const hides = !host.has.includes("hiding");
    const isMissing = hides && view !== null && view.role !== "gm" && !token;
    // Without a seat nothing changes: no new token can get into the view, and falling out of the room reveals none.
    if (client.seat && isMissing) this.#concealed.add(id);
    else if (client.view && !isMissing) this.#concealed.delete(id);
    return {
      hidden: this.#concealed.has(id),
      veiled: hides && !!token?.veiled,
      carried: !!(token?.held_by ?? token?.rides),
      suffix: token?.suffix ?? "",
    };
  }
}
