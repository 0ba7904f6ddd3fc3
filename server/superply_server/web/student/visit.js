// Who is at this tab: their connection, and a second one when two people share the screen.

import { Connection } from "../link/connection.js";
import { forgetTab, keepSpare, remember, tab } from "./memory.js";

/** @import { Json, Table } from "../link/protocol.js" */

/**
 * @typedef {object} VisitEvents
 * @property {(match: string, table: Table, focus: boolean) => void} table
 * @property {(lobby: Json, focus: boolean) => void} lobby
 * @property {(match: string) => void} gone
 * @property {() => void} changed
 * @property {(reason: string) => void} signedOut
 */

/** What the server calls a guest who has not given a name yet. */
export const NAMELESS = "Guest";

export class Visit {
  /** @type {Connection | undefined} */
  me;
  /** @type {Connection | undefined} */
  partner;
  /** The player is in a classroom. */
  student = false;
  #events;
  #stopWatching = () => {};

  /** @param {VisitEvents} events */
  constructor(events) {
    this.#events = events;
  }

  get trouble() {
    return this.me?.trouble || this.partner?.trouble;
  }

  /** Connect as whoever this tab remembers. */
  resume() {
    this.student = Boolean(tab.classroom);
    this.connect();
    if (tab.partner) this.partner = this.#connectPartner({ token: tab.partner });
    if (tab.watching) this.#follow(tab.watching);
  }

  /**
   * The player's connection. A guest who gives a new name says hello again under it.
   * @param {string} [name]
   */
  connect(name) {
    if (this.me && (!name || name === tab.name)) return this.me;
    this.me?.close();
    const events = this.#events;
    /** @type {string | undefined} Each hello asks for the newest match to be shown. The second time, that is no news. */
    let repeated;
    this.me = new Connection(
      { name: name || undefined, token: tab.token },
      {
        welcome: ({ token, name, role }) => {
          this.student = role === "student";
          repeated = tab.focused;
          remember({ token, name: name === NAMELESS ? undefined : name });
        },
        status: events.changed,
        table: (match, table, focus) => {
          if (!this.student) keepSpare(this.unfinished().length > 0);
          const news = focus && match !== repeated;
          if (match === repeated) repeated = undefined;
          if (focus) remember({ focused: match });
          events.table(match, table, news);
        },
        screen: (screen, view, focus) => screen === "lobby" && events.lobby(view, focus),
        gone: ({ match }) => (match ? events.gone(match) : events.changed()),
        signedOut: (reason) => {
          keepSpare(false);
          this.end();
          events.signedOut(reason);
        },
      },
    );
    return this.me;
  }

  /**
   * Seat a second player at this screen.
   * @param {string} name
   * @param {string} code
   */
  async share(name, code) {
    this.partner?.close();
    this.partner = this.#connectPartner({ name, token: tab.partner });
    await this.partner.request({ type: "join", code });
  }

  /** @param {{name?: string, token?: string}} hello */
  #connectPartner(hello) {
    return new Connection(hello, {
      welcome: ({ token }) => remember({ partner: token }),
      status: this.#events.changed,
      table: this.#events.changed,
      signedOut: () => remember({ partner: undefined }),
    });
  }

  /**
   * @param {string} classroom Its code.
   * @param {string} student
   */
  async enter(classroom, student) {
    const { name } = await this.connect().request({
      type: "classroom.enter",
      code: classroom,
      student: student || undefined,
    });
    this.student = true;
    remember({ classroom, name });
    keepSpare(true);
  }

  /**
   * @param {string} code
   * @returns {Promise<string>} The match.
   */
  async watch(code) {
    const { match } = await this.connect().request({ type: "watch", code });
    remember({ watching: code });
    this.#follow(code);
    return match;
  }

  /** @param {string} code */
  #follow(code) {
    this.#stopWatching();
    this.#stopWatching = this.connect().follow({ type: "watch", code }, () => this.#unfollow());
  }

  #unfollow() {
    this.#stopWatching();
    remember({ watching: undefined });
  }

  /**
   * Resign, stop watching, or put a finished match away.
   * @param {string} match
   */
  async leave(match) {
    this.#unfollow();
    for (const link of [this.me, this.partner]) {
      if (link?.tables.has(match)) await link.request({ type: "leave", match });
      link?.tables.delete(match);
    }
    if (!this.student) keepSpare(this.unfinished().length > 0);
  }

  /** The player's own matches that are still going on. */
  unfinished() {
    return [...(this.me?.tables ?? [])].filter(
      ([, { table }]) => table.status !== "over" && table.you !== undefined,
    );
  }

  /** "Not you?" The tab is free at once, and a student's name as soon as the server can be told. */
  async signOut() {
    const { me, student } = this;
    keepSpare(false);
    if (student) this.me = undefined;
    me?.mute();
    this.end();
    // The server closes the connection as it frees the name, so a refusal here means the same as a reply.
    if (student) await me?.request({ type: "classroom.exit" }, { repeatable: true }).catch(() => {});
    me?.close();
  }

  /** Let go of the player without telling the server: another tab may go on as them. */
  end() {
    this.me?.close();
    this.partner?.close();
    this.me = this.partner = undefined;
    this.student = false;
    forgetTab();
  }
}
