/** @import { Host, Mark, OpenLink } from "./host" */
/** @import { Route } from "./routes.js" */
/** @import { Reply, Update, View } from "./protocol" */
import { Identity, randomId, sharedAddress } from "./identity.js";
import { Relaying } from "./relaying.js";
import { Routes } from "./routes.js";
import { coalesced, safely } from "./safely.js";
import { updated } from "./view.js";
import { words } from "./words.js";

// A command outlives a short break in the link. After a longer one the table has moved on.
const RETRY_MS = 8000;
const ENTER_AGAIN_MS = 3000;
// A GM's page that is there vouches within moments.
const VOUCHED_MS = 250;

/** Keeps this page seated in the room that the host's mark names, by whichever route reaches its sidecar. */
export class Client extends EventTarget {
  /** The last view of the current room. It stays while the link is down. @type {View | null} */
  view = null;
  chosen = false;
  /** @type {{ route: Route, mark: Mark, name: string, user: string } | null} */
  seat = null;
  /** Why the sidecar would not seat this page. */
  refusal = "";
  #number = 0;
  #room = "";
  /** The last room in which this page was a GM's. @type {string | undefined} */
  #ledRoom;
  #host;
  #identity;
  #routes;
  /** The route whose updates count. @type {Route | null} */
  #listening = null;
  #relaying;
  #again = 0;
  #badgesShown = 0;
  #founding = false;

  /** Brings the seat in line with the mark and the routes. Call it whenever either may have changed. */
  reseat = coalesced(() => this.#reseat());

  /** @param {Host} host @param {OpenLink} openLink */
  constructor(host, openLink) {
    super();
    this.#host = host;
    this.#identity = new Identity(host.storage);
    this.#routes = new Routes(openLink, host.peers, {
      changed: (route) => (this.seat?.route === route && !route.key ? this.#unseat() : this.reseat()),
      event: (route, name, data) => {
        if (name === "relayed") this.#relaying?.handDown(Object(data));
        if (name === "update" && route === this.#listening) this.#take(/** @type {Update} */ (data));
      },
    });
    this.#relaying = host.peers && new Relaying(host.peers, this.#routes.own.link);
  }

  get isRelayed() {
    return this.seat?.route === this.#routes.relayed;
  }

  get hasSidecar() {
    return this.#routes.own.key !== null;
  }

  /** Where the host has roles, only its GM starts a fight. */
  get mayFound() {
    return this.#host.accounts?.isGm() ?? true;
  }

  /** The sidecar's own reason for turning this page away, if it gave one. */
  get why() {
    return this.refusal || this.#routes.why;
  }

  /** The view, while the rules are on and can be asked. Otherwise the shim keeps out of the host's way. */
  get live() {
    return this.seat && this.view?.enabled ? this.view : null;
  }

  /** @param {"seat" | "update"} name @param {(update: Update) => unknown} listener */
  on(name, listener) {
    const hear = safely((/** @type {Event} */ event) => listener(/** @type {CustomEvent} */ (event).detail));
    this.addEventListener(name, hear);
    return () => this.removeEventListener(name, hear);
  }

  /**
   * One try. Without a seat, this page's own sidecar answers what it can.
   * @param {string} hook @param {object} message
   */
  async ask(hook, message) {
    if (!this.seat && !this.mayFound) return null;
    const route = this.seat?.route ?? this.#routes.own;
    const reply = await route.link.request(hook, message).catch(() => null);
    if (reply?.error?.code === "no_room" && this.seat?.route === route) this.#unseat();
    return reply;
  }

  /**
   * Sends a command with an id, and again after a break in the link.
   * @param {string} hook @param {object} command
   * @returns {Promise<Reply>}
   */
  async send(hook, command) {
    const [message, room] = [{ ...command, id: randomId() }, this.#room];
    for (let giveUp = Infinity; room === this.#room && Date.now() < giveUp; ) {
      const reply = this.seat ? await this.ask(hook, message) : null;
      if (reply && reply.error?.code !== "no_room") return reply;
      // From the first failure, since a silent break takes longer than this to notice.
      giveUp = Math.min(giveUp, Date.now() + RETRY_MS);
      await this.until("seat", () => true, giveUp - Date.now());
    }
    return { ok: false, error: { code: "offline", message: this.why || words.cutOff } };
  }

  /** Makes a room on this page's own sidecar, with this user as its GM. */
  async found() {
    const { key, link } = this.#routes.own;
    const address = sharedAddress(this.#routes.own.address);
    if (!key || this.#founding || !this.mayFound) return;
    this.#founding = true;
    try {
      const reply = await link.request("enter", this.#entry(null, { key, address }));
      this.refusal = reply.error?.message ?? "";
      // A GM who has come into somebody else's room of the host's has no mark there, but has brought the fight.
      const replaces = this.#host.mark()?.room ?? this.#ledRoom;
      if (reply.result) {
        const mark = { room: String(reply.result.room), key, address, made: Date.now(), replaces };
        // Pinned now: the GM's secret goes with the address, which a host may not keep in its mark.
        this.#host.publish(this.#identity.pinned(mark));
      }
      await this.reseat();
    } finally {
      this.#founding = false;
    }
  }

  /**
   * Waits for the next such event after which `isSo`, but no longer than `ms`.
   * @param {"seat" | "update"} name @param {() => unknown} isSo @param {number} [ms]
   */
  until(name, isSo, ms) {
    return new Promise((resolve) => {
      const timer = ms === undefined ? 0 : setTimeout(done, ms);
      const stop = this.on(name, () => isSo() && done());
      function done() {
        clearTimeout(timer);
        stop();
        resolve(undefined);
      }
    });
  }

  /** @param {Update} update */
  #take(update) {
    if (update.number <= this.#number) return;
    if (!update.whole && update.number !== this.#number + 1) {
      // A gap. Entering again brings a whole view.
      if (this.seat) this.#unseat();
      return;
    }
    [this.view, this.#number, this.chosen] = [updated(this.view, update), update.number, update.chosen];
    if (this.view?.role === "gm") this.#ledRoom = this.#room;
    this.dispatchEvent(new CustomEvent("update", { detail: update }));
  }

  #unseat() {
    [this.seat, this.chosen] = [null, false];
    this.#seatChanged();
    this.reseat();
  }

  #seatChanged() {
    const { seat } = this;
    this.#host.announce?.(seat?.user ?? null);
    this.#relaying?.serve(seat?.route === this.#routes.own ? seat.route.key : null);
    this.dispatchEvent(new CustomEvent("seat"));
  }

  /** @param {string | null} room @param {{ key: string, address?: string }} sidecar */
  #entry(room, sidecar) {
    const account = room ? undefined : this.#host.accounts?.own();
    return { room, secret: this.#identity.secretFor(sidecar), name: this.#name, has: this.#host.has, account };
  }

  get #name() {
    return this.#host.userName().slice(0, 100);
  }

  async #reseat() {
    clearTimeout(this.#again);
    const found = this.#host.mark();
    const mark = found && this.#identity.pinned(found);
    const route = this.#routes.to(mark);
    const room = mark?.room ?? "";
    const { seat } = this;
    if (seat?.route === route && seat.mark.room === room && seat.name === this.#name) return;
    if (seat && (seat.route !== route || seat.mark.room !== room)) {
      seat.route.link.request("exit", {}).catch(() => {});
      [this.seat, this.chosen] = [null, false];
    }
    if (room !== this.#room) [this.#room, this.view, this.refusal] = [room, null, ""];
    this.#listening = route;
    if (mark && route) await this.#enter(mark, route);
    this.#seatChanged();
  }

  /** @param {Mark} mark @param {Route} route */
  async #enter(mark, route) {
    const entry = this.#entry(mark.room, mark);
    if (!this.seat) this.#number = 0;
    const reply = await route.link.request("enter", entry).catch(() => null);
    this.refusal = reply?.error?.message ?? "";
    const { user, badge } = reply?.result ?? {};
    if (badge) this.#host.accounts?.show(String(badge));
    const pause = badge ? Math.min(VOUCHED_MS * 2 ** this.#badgesShown, ENTER_AGAIN_MS) : ENTER_AGAIN_MS;
    this.#badgesShown = badge ? this.#badgesShown + 1 : 0;
    if (user && route.key) this.seat = { route, mark, name: entry.name, user: String(user) };
    else this.#again = setTimeout(this.reseat, pause);
  }
}
