// Draws everything that the shim shows: panels, alerts, the overlay, labels and token styles. It draws only after a change.
/** @import { Client } from "../connection/client.js" */
/** @import { Host } from "../host" */
/** @import { Entries } from "../input/entries.js" */
/** @import { Targets } from "../input/targets.js" */
/** @import { Point } from "../protocol" */
/** @import { Alert } from "./frames.js" */
/** @import { OpenPanel, Panels } from "./panels.js" */
import { debounce, singleFlight } from "../scheduling.js";
import { boxAround, grown } from "./boxes.js";
import { ConnectionStatus } from "./connection-status.js";
import { Frames } from "./frames.js";
import { Labels } from "./labels.js";
import { Overlay } from "./overlay.js";
import { drawingsOf } from "./panel-drawings.js";
import { TokenHighlight } from "./token-highlight.js";
import { TokenStyles } from "./token-styles.js";

const ALERT_DURATION_MS = 12_000;
const COUNTDOWN_REDRAW_MS = 250;
const HOST_PANEL_DELAY_MS = 300;
// Frames keep this far from the token in play.
const TOKEN_MARGIN_PX = 16;

export class Screen {
  #host;
  #client;
  #panels;
  #targets;
  #overlay;
  #frames;
  #labels;
  #highlight;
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
    this.#frames = new Frames((entry, panel, label) => entries.activate(entry, panel, label), this.redraw, host.layout);
    this.#labels = new Labels(host, () => this.#frames.boxes);
    this.#highlight = new TokenHighlight(host, () => {
      this.#needsStyles = true;
      this.redraw();
    });
    this.#status = new ConnectionStatus(host, client, this.redraw);
    this.#tokenStyles = new TokenStyles(host, client);
    client.onUpdate(() => {
      this.#needsStyles = true;
      this.redraw();
    });
    client.onAccepted(() => this.#highlight.endChoice());
    client.onPreviews(this.redraw);
    addEventListener("resize", this.redraw);
    // The user may have opened or moved one of the host's panels.
    const redrawSoon = debounce(HOST_PANEL_DELAY_MS, this.redraw);
    addEventListener("pointerup", () => client.activeView && redrawSoon(), true);
    client.onSeatChange(() => {
      this.#needsStyles = true;
      this.checkConnection();
    });
  }

  /** Makes the labels follow their pictures. */
  followPictures() {
    this.#labels.follow();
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

  /** The pictures that the open panels are about, and the spot that a drag points at. @param {OpenPanel[]} panels */
  #inPlay(panels) {
    const { view } = this.#client;
    const named = panels.flatMap(({ values }) => [values.token, values.onto]);
    const withTurn = Object.entries(view?.tokens ?? {}).filter(([, token]) => token.turn);
    const tokens = new Set([...named, view?.wait?.mover, ...withTurn.map(([id]) => id), ...this.#targets.list()]);
    const pictures = [...tokens].flatMap(
      (id) => (typeof id === "string" && view?.tokens[id] && this.#host.pictureBox(id)) || [],
    );
    const dragged = panels.filter(({ values }) => values.drag && values.pointer);
    const spots = dragged.map(({ values }) =>
      boxAround(this.#host.toScreen(/** @type {Point} */ (values.pointer)), TOKEN_MARGIN_PX),
    );
    return [...pictures, ...spots].map((box) => grown(box, TOKEN_MARGIN_PX));
  }

  #draw() {
    const { view, seat } = this.#client;
    const panels = [...this.#panels.open];
    this.#frames.draw({
      panels,
      alerts: this.#alerts,
      status: this.#status.settingsText,
      view,
      inPlay: this.#inPlay(panels),
    });

    const own = panels.flatMap((panel) => drawingsOf(panel, view));
    const drawings = [...(view?.shapes ?? []), ...(seat ? this.#client.previews : []), ...own];
    // A host with targets of its own draws them itself.
    const targets = this.#host.targets ? [] : this.#targets.list();
    const table = { view, isStale: !seat, drawings, litToken: this.#highlight.token };
    this.#overlay.draw({ ...table, targets });
    this.#labels.draw(table);

    if (this.#needsStyles) {
      this.#tokenStyles.covering = this.#highlight.covering(view);
      this.#host.styleTokens?.(this.#tokenStyles.styleOf.bind(this.#tokenStyles));
      this.#host.viewChanged?.();
    }
    this.#needsStyles = false;

    clearTimeout(this.#countdownTimer);
    const hasCountdown = panels.some((panel) => panel.widgets.some((widget) => widget.kind === "countdown"));
    if (hasCountdown) this.#countdownTimer = setTimeout(this.redraw, COUNTDOWN_REDRAW_MS);
  }
}
