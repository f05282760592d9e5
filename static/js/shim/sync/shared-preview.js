// Tells the engine what this user is choosing, such as a path, so that the others see it. An open panel says what to send.
/** @import { Client } from "../connection/client.js" */
/** @import { Command } from "../protocol" */
/** @import { Panels } from "../render/panels.js" */
import { singleFlight } from "../scheduling.js";

// Each preview is stored and sent to every page, so a drag sends only a few a second.
const MIN_INTERVAL_MS = 250;
/** @type {Command<"preview">} */
const NO_PREVIEW = { do: "preview" };

export class SharedPreview {
  #client;
  #panels;
  /** What the engine has for this page's seat, as JSON. */
  #sent = JSON.stringify(NO_PREVIEW);

  /** Call it whenever a panel has opened, changed or closed. */
  refresh = singleFlight(() => this.#send());

  /** @param {Client} client @param {Panels} panels */
  constructor(client, panels) {
    this.#client = client;
    this.#panels = panels;
    client.onUpdate((update) => {
      // A page that has entered again has a new seat, with no preview.
      if (update.whole) this.#sent = JSON.stringify(NO_PREVIEW);
    });
  }

  async #send() {
    const previews = [...this.#panels.open].flatMap((panel) => panel.content?.shares ?? []);
    const preview = previews.at(-1) ?? NO_PREVIEW;
    const json = JSON.stringify(preview);
    if (json === this.#sent || !this.#client.activeView) return;
    this.#sent = json;
    await Promise.all([
      this.#client.sendCommand(preview),
      new Promise((resolve) => setTimeout(resolve, MIN_INTERVAL_MS)),
    ]);
  }
}
