/** @import { Client } from "./client.js" */
/** @import { Host } from "./host" */
/** @import { OpenPanel, Panels } from "./panels.js" */
/** @import { Entry, Reply } from "./protocol" */
/** @import { Reporter } from "./reporter.js" */

const MOST_TARGETS = 100;

/** What pressing a menu entry or a button does. */
export class Actions {
  /** The panel and the key that the next click on the table is for. @type {{ panel: OpenPanel, key: string } | null} */
  picking = null;
  /** @type {Set<string>} */
  #targets = new Set();

  /**
   * @param {Host} host @param {Client} client @param {Panels} panels @param {Reporter} reporter
   * @param {(message: string) => void} tell
   */
  constructor(host, client, panels, reporter, tell) {
    this.host = host;
    this.client = client;
    this.panels = panels;
    this.reporter = reporter;
    this.tell = tell;
  }

  get targets() {
    const all = this.host.targets?.list() ?? [...this.#targets];
    return all.filter((token) => this.client.view?.tokens[token]).slice(-MOST_TARGETS);
  }

  /** @param {string} token */
  toggleTarget(token) {
    if (this.host.targets) this.host.targets.toggle(token);
    else if (!this.#targets.delete(token)) this.#targets.add(token);
    this.panels.refresh();
    this.panels.changed();
  }

  /**
   * @param {Entry} entry @param {OpenPanel} [panel] @param {string} [label] beside which a refusal is shown
   * @returns {Promise<boolean>} whether it was accepted
   */
  async press(entry, panel, label = "") {
    const reply = entry.command && !entry.why ? await this.#command(entry.command) : null;
    const refusal = entry.why ?? reply?.error?.message;
    if (!refusal) panel?.refusals.delete(label);
    else if (panel?.data?.place === "window") panel.refusals.set(label, refusal);
    else this.tell(refusal);
    if (!refusal) this.#follow(entry, panel);
    await panel?.refresh();
    return !refusal;
  }

  /** @param {Entry} entry @param {OpenPanel} [panel] */
  #follow(entry, panel) {
    if (entry.close) panel?.close();
    if (entry.set) panel?.set(entry.set);
    if (entry.target) this.toggleTarget(entry.target);
    for (const token of entry.reveal ?? []) this.host.reveal?.(token);
    if (entry.pick && panel) this.picking = { panel, key: entry.pick };
    if (entry.open) {
      this.panels.closeBands();
      this.panels.show(entry.open);
    }
    if (entry.download) {
      const href = `data:application/json;charset=utf-8,${encodeURIComponent(entry.download.text)}`;
      Object.assign(document.createElement("a"), { href, download: entry.download.name }).click();
    }
  }

  /** @param {Record<string, unknown>} command */
  async #command(command) {
    const { do: name, ...keys } = command;
    if (name === "move") {
      const reply = await this.client.send("onAction", command);
      this.afterMove(String(keys.token), reply);
      return reply;
    }
    // The first tick makes the room. The table goes in before the tick shows, so that the menus work at once.
    if (name === "settings" && !this.client.seat && Object(keys.values).enabled) {
      await this.client.found();
      await this.reporter.afresh();
    }
    const reply = await (name === "settings"
      ? this.client.send("onRoomSettings", keys)
      : this.client.send("onAction", command));
    if (reply.result?.notice) this.tell(String(reply.result.notice));
    return reply;
  }

  /**
   * Waits out the interrupts, then offers the enemies at the token's new point.
   * @param {string} token @param {Reply} reply
   */
  async afterMove(token, reply) {
    const { client } = this;
    const waited = Object(reply.result?.move).status === "waiting";
    if (waited && client.view?.wait) await client.until("update", () => !client.view?.wait);
    if (waited || Object(reply.result?.engage).length) this.panels.show({ panel: "engage", values: { token } });
  }
}
