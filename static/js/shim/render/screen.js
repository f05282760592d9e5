// Draws everything that the shim shows: panels, alerts, the overlay and token styles. It draws only after a change.
/** @import { Client } from "../connection/client.js" */
/** @import { Host } from "../host" */
/** @import { Entries } from "../input/entries.js" */
/** @import { Targets } from "../input/targets.js" */
/** @import { Alert } from "./frames.js" */
/** @import { Panels } from "./panels.js" */
import { debounce, singleFlight } from "../scheduling.js";
import { ConnectionStatus } from "./connection-status.js";
import { Frames } from "./frames.js";
import { Overlay } from "./overlay.js";
import { TokenStyles } from "./token-styles.js";

const ALERT_DURATION_MS = 12_000;
const COUNTDOWN_REDRAW_MS = 250;

export class Screen {
  #host;
  #client;
  #panels;
  #targets;
  #overlay;
  #frames;
  #status;
  #tokenStyles;
  #alertText = "";
  #countdownTimer = 0;
  /** Whether the view or the seat has changed since the tokens were last styled. */
  #needsStyles = true;

  redraw = singleFlight(async () => this.#draw());
  #clearAlertLater = debounce(ALERT_DURATION_MS, () => this.showAlert(""));

  /** @param {{ host: Host, client: Client, panels: Panels, entries: Entries, targets: Targets }} parts */
  constructor({ host, client, panels, entries, targets }) {
    this.#host = host;
    this.#client = client;
    this.#panels = panels;
    this.#targets = targets;
    this.#overlay = new Overlay(host);
    this.#frames = new Frames((entry, panel, label) => entries.activate(entry, panel, label));
    this.#status = new ConnectionStatus(host, client, this.redraw);
    this.#tokenStyles = new TokenStyles(host, client);
    client.onUpdate(() => {
      this.#needsStyles = true;
      this.redraw();
    });
    client.onPreviews(this.redraw);
    client.onSeatChange(() => {
      this.#needsStyles = true;
      this.checkConnection();
    });
  }

  /** Shows or clears the alert about the connection. */
  checkConnection() {
    this.#status.check();
  }

  /**
   * Shows a message for a while, in place of the last one.
   * @param {string} text "" clears it
   */
  showAlert(text) {
    this.#alertText = text;
    if (text) this.#clearAlertLater();
    this.redraw();
  }

  get #alerts() {
    /** @type {Alert[]} */
    const alerts = [];
    if (this.#alertText) alerts.push({ text: this.#alertText, dismiss: () => this.showAlert("") });
    const connectionAlert = this.#status.alert;
    if (connectionAlert) alerts.push(connectionAlert);
    return alerts;
  }

  #draw() {
    const { view, seat } = this.#client;
    const panels = [...this.#panels.open];
    this.#frames.draw(panels, this.#alerts, this.#status.settingsText);

    const own = panels.flatMap((panel) => panel.content?.shapes ?? []);
    const drawings = [...(view?.shapes ?? []), ...(seat ? this.#client.previews : []), ...own];
    // A host with targets of its own draws them itself.
    const targets = this.#host.targets ? [] : this.#targets.list();
    this.#overlay.draw({ view, isStale: !seat, drawings, targets });

    if (this.#needsStyles) {
      this.#host.styleTokens?.(this.#tokenStyles.styleOf.bind(this.#tokenStyles));
      this.#host.viewChanged?.();
    }
    this.#needsStyles = false;

    clearTimeout(this.#countdownTimer);
    const hasCountdown = panels.some((panel) => panel.widgets.some((widget) => widget.kind === "countdown"));
    if (hasCountdown) this.#countdownTimer = setTimeout(this.redraw, COUNTDOWN_REDRAW_MS);
  }
}
