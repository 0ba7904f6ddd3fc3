// A signed-in teacher's connection, and the classroom that they have open.

import { Connection } from "../link/connection.js";
import { refresh } from "./frame/drawing.js";
import { complain } from "./frame/messages.js";
import { go } from "./frame/places.js";

/** @import { Refusal } from "../link/connection.js" */
/** @import { GameEntry, Json, Message } from "../link/protocol.js" */
/** @import { Room, Student, Topic } from "./shapes.js" */

export const alphabetical = new Intl.Collator(undefined, { numeric: true }).compare;

export class Desk {
  link;
  /** @type {GameEntry[]} */
  games = [];
  /** @type {Topic[]} */
  topics = [];
  /** The open classroom's id, or "". */
  classroom = "";
  /** @type {(() => void) | undefined} */
  #hide;
  /** @type {{from?: object, students: Student[]}} */
  #sorted = { students: [] };

  /**
   * @param {string} key
   * @param {(why: string) => void} signedOut
   */
  constructor(key, signedOut) {
    this.link = new Connection(
      { key },
      {
        welcome: ({ role }) => {
          if (role !== "teacher" && role !== "admin") signedOut("That is not a teacher’s link.");
        },
        status: refresh,
        screen: refresh,
        table: refresh,
        gone: ({ screen }) => (screen === "classroom" && this.classroom ? go({}) : refresh()),
        signedOut,
      },
    );
    this.link.request({ type: "catalog" }).then(
      ({ games, topics }) => {
        Object.assign(this, { games, topics });
        refresh();
      },
      () => {}, // Only signing out refuses it, and that says why.
    );
  }

  /** Whether a page has what it needs. */
  get ready() {
    return this.games.length > 0 && (!this.classroom || this.room?.classroom === this.classroom);
  }

  get admin() {
    return this.link.welcome?.role === "admin";
  }

  /** The screen `classroom`. A classroom's pages are drawn only while it is there. */
  get room() {
    return /** @type {Room} */ (this.link.screens.get("classroom"));
  }

  /** Everyone on the roster, by name. */
  get students() {
    const from = this.room.students;
    if (from !== this.#sorted.from) {
      const students = Object.entries(from).map(([player, student]) => ({ player, ...student }));
      this.#sorted = { from, students: students.sort((a, b) => alphabetical(a.name, b.name)) };
    }
    return this.#sorted.students;
  }

  /** @param {string[]} players */
  namesOf(players) {
    return new Intl.ListFormat("en").format(players.flatMap((each) => this.room.students[each]?.name ?? []));
  }

  /** Open a classroom, or none. */
  enter(classroom = "") {
    if (classroom === this.classroom) return;
    this.#hide?.();
    this.#hide = undefined;
    this.classroom = classroom;
    if (!classroom) return;
    this.#hide = this.show("classroom", { type: "classroom.show", classroom }, ({ message }) => {
      go({});
      complain(message);
    });
  }

  /**
   * Have the server do something in the open classroom.
   * @param {string} type
   * @param {Json} [fields]
   */
  tell(type, fields) {
    return this.link.request({ type, classroom: this.classroom, ...fields });
  }

  /**
   * Have a screen sent and kept up to date, through every reconnect.
   * @param {string} screen
   * @param {Message} request
   * @param {(refusal: Refusal) => void} refused
   * @returns {() => void} Stops it.
   */
  show(screen, request, refused) {
    const unfollow = this.link.follow(request, refused);
    return () => {
      unfollow();
      this.link.screens.delete(screen);
      this.read("screen.hide", { screen }).catch(() => {}); // refused only after signing out
    };
  }

  /**
   * Ask for something that changes nothing, so that it can be asked again if the link drops.
   * @param {string} type
   * @param {Json} [fields]
   */
  read(type, fields) {
    return this.link.request({ type, ...fields }, { repeatable: true });
  }
}
