/** @import { Host, OpenLink, Shim } from "./host" */
/** @import { Entry } from "./protocol" */
import { Actions } from "./actions.js";
import { Client } from "./client.js";
import { Effects } from "./effects.js";
import { Frames } from "./frames.js";
import { Panels } from "./panels.js";
import { Pointing } from "./pointing.js";
import { Reporter } from "./reporter.js";
import { safely } from "./safely.js";
import { Screen } from "./screen.js";
import { words } from "./words.js";

const REPORTED_MS = 3000;

/**
 * Wires the shim to a host and to a way of reaching the sidecar.
 * @param {Host} host @param {OpenLink} openLink
 * @returns {Shim}
 */
export function start(host, openLink) {
  /** @param {string} message */
  const tell = (message) => screen.tell(message);
  const client = new Client(host, openLink);
  const effects = new Effects(host, client);
  const reporter = new Reporter(host, client, tell);
  const context = () => ({ aimed_at: actions.targets, strangers: host.strangers?.() ?? [] });
  /** @type {Panels} */
  const panels = new Panels(client, context, () => screen.redraw());
  const actions = new Actions(host, client, panels, reporter, tell);
  const screen = new Screen(actions);
  new Pointing(actions);
  client.reseat();

  return {
    tableChanged: () => client.chosen && reporter.soon(),
    strayed: safely((token) => reporter.strayed(token)),
    dropped: safely(async (token, at) => {
      // With the rules off, a spectator moves tokens as anybody does. Switching on reports the whole table again.
      if (!client.seat || (!client.live && client.view?.role === "spectator")) return;
      panels.closeBands();
      // In a group drag the carriers go first, or their loads would be torn from them.
      const known = client.view?.tokens[token];
      if (known?.held_by || known?.rides) await Promise.resolve();
      const reply = await client.send("onTokenDrop", { token, at });
      if (reply.ok) await actions.afterMove(token, reply);
      // A token that was made a moment ago may not have been reported yet.
      else if (reply.error && reply.error.code !== "unknown_token") tell(reply.error.message);
    }),
    settled: safely(async (here) => {
      if (here && !host.mark() && host.loadedSave?.({ room: "", key: "", made: 0 })) await client.found();
      await client.reseat();
      await reporter.afresh();
      await effects.run();
    }),
    companyChanged: safely(() => {
      client.reseat();
      panels.refresh();
      screen.checkLink();
    }),
    left: safely(() => {
      for (const panel of panels.open) if (!panel.element) panel.close();
      tell("");
      client.reseat();
    }),
    known: (token) => client.live?.tokens[token],
    movedOn: safely(() => {
      if (client.seat && client.view?.role === "gm") host.publish(client.seat.mark);
    }),
    menuTitles: () => client.live?.menus ?? [],
    async menu(token) {
      // A token that was made or loaded a moment ago is about to be reported.
      const isKnown = () => client.view?.tokens[token];
      if (!isKnown()) await client.until("update", isKnown, REPORTED_MS);
      const reply = await client.ask("onContextMenu", { token, aimed_at: actions.targets });
      if (reply?.result) return /** @type {Entry[]} */ (reply.result.entries);
      const why = reply?.error?.message ?? words.cutOff;
      return (client.view?.menus ?? []).map((label) => ({ label, entries: [{ label: "…", why }] }));
    },
    choose: safely((entry) => actions.press(entry)),
    openSettings: safely(() => panels.show({ panel: "settings", values: {} })),
    mountSettings: safely((element) => panels.embed({ panel: "settings", values: {} }, element)),
  };
}

/** For a host that lacks a seam: one notice, and nothing else of ours runs. */
export function standAside() {
  document.documentElement.dataset.engagementZones = "unknownHost";
  const frames = new Frames(async () => false);
  frames.draw([], [{ text: words.unknownHost, dismiss: () => frames.draw([], [], "") }], "");
}
