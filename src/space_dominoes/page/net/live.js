// One table, kept up to date through whatever happens to the line.
import { noteView } from "../fair/ledger.js";
import { pauseAfter } from "../transport/socket.js";
import { ApiError, connect, failedWith, isPassing } from "../transport/transport.js";
import { askTable, finishedRound, hostOf, tablePath } from "./api.js";
import { sendReady } from "./create.js";
import { dropToken, savedTable, saveTable, saveView, tokenFor } from "./saved.js";

/** @typedef {import("../generated/view.js").View} View */

/** Its events are "view", "status", and "unseated" when this device's seat is taken from it. */
export class LiveTable extends EventTarget {
  /** @type {View | null} */
  view = null;
  /** @type {"connecting" | "live" | "lost" | "gone"} */
  status = "connecting";
  /** How many requests wait for the server to come back. */
  waiting = 0;
  /** Why the status is "gone". @type {ApiError | undefined} */
  failure;
  /** @type {string | null} */
  token = null;
  /** Whether "unseated" has happened, for a feature that was still loading then. */
  unseated = false;
  #closing = new AbortController();
  #hangUp = () => {};

  /** @param {string} id */
  constructor(id) {
    super();
    this.id = id;
    this.#listen(tokenFor(id));
    addEventListener("storage", () => this.reseat(), { signal: this.#closing.signal });
  }

  get #tokens() {
    return savedTable(this.id)?.tokens ?? {};
  }

  /** This device's seats; none for a spectator. */
  get seats() {
    return Object.keys(this.#tokens).map(Number);
  }

  /** @param {"view" | "status" | "unseated"} type @param {(detail: any) => void} listener */
  on(type, listener) {
    const handle = (/** @type {Event} */ event) => listener(/** @type {CustomEvent} */ (event).detail);
    this.addEventListener(type, handle, { signal: this.#closing.signal });
    return () => this.removeEventListener(type, handle);
  }

  close() {
    this.#closing.abort();
    this.#hangUp();
  }

  /** For when part of the page did not arrive: a browser never asks twice for a module that failed. */
  reloadOnReturn() {
    let lost = this.status === "lost";
    this.on("status", (status) => (lost ||= status === "lost") && status === "live" && location.reload());
  }

  /** Follows the saved tokens, after this tab or another took a seat or lost one. */
  reseat() {
    if (!Object.values(this.#tokens).includes(`${this.token}`) && this.token !== tokenFor(this.id)) {
      this.#listen(tokenFor(this.id));
    }
  }

  /** On a shared device, shows another of its seats. @param {number} seat */
  async sitAs(seat) {
    if (this.#tokens[seat] !== this.token) this.#listen(this.#tokens[seat]);
    return this.#refresh();
  }

  /** A command, sent once. @param {string} command @param {object} [body] @returns {Promise<any>} */
  async post(command, body = {}) {
    const { token } = this;
    const answer = await askTable(this.id, command, { body, token });
    if (token === this.token && answer.version > (this.view?.version ?? -1)) this.#accept(answer);
    return answer;
  }

  /**
   * Resolves once the move is played, exactly once; if it throws, the move was not played.
   * @param {string} move @param {View} [seen] The view in which it was chosen.
   */
  async move(move, seen = /** @type {View} */ (this.view)) {
    const { match, round, history } = seen;
    for (let { version } = seen; ;) {
      try {
        await this.#insist(() => this.post("moves", { version, move }));
        return;
      } catch (error) {
        if (!failedWith(error, "stale_version")) throw error;
        const now = await this.#refresh();
        const sameRound = now.match === match && now.round === round;
        const { history: since } = sameRound ? now : await this.#insist(() => finishedRound(seen));
        if (`${since.slice(0, history.length + 1)}` === `${[...history, [seen.seat, move]]}`) return;
        if (!sameRound || `${since}` !== `${history}`) throw error;
        version = now.version;
      }
    }
  }

  /** A match with a hint or a take-back is not rated. */
  noteHelp() {
    saveTable(this.id, { helped: this.view?.match });
  }

  takeBack() {
    this.noteHelp();
    return this.post("undo", { version: this.view?.version });
  }

  /** Gives up the seat in a lobby; later, lends it to a bot. */
  async leave() {
    const { token, view } = this;
    this.#hangUp();
    try {
      await askTable(this.id, "leave", { body: {}, token });
    } catch (error) {
      this.#listen(token);
      throw error;
    }
    if (view?.phase === "lobby") dropToken(this.id, `${token}`);
    this.close();
  }

  /** All of this device's seats are ready for the next round, or for a rematch. */
  async ready() {
    const view = /** @type {View} */ (this.view);
    if (view.phase === "playing") return;
    await this.#insist(() => sendReady(view));
    await this.#refresh();
  }

  /** @template T @param {() => Promise<T>} send Harmless to repeat. */
  async #insist(send) {
    let failures = 0;
    try {
      for (;;) {
        try {
          return await send();
        } catch (error) {
          if (!isPassing(error) || this.#closing.signal.aborted) throw error;
          if (!failures) this.#wait(1);
          await new Promise((resume) => setTimeout(resume, pauseAfter(failures++)));
        }
      }
    } finally {
      if (failures) this.#wait(-1);
    }
  }

  /** @param {number} change */
  #wait(change) {
    this.waiting += change;
    this.#tell("status", this.status);
  }

  /** @returns {Promise<View>} */
  async #refresh() {
    const { token, view: before } = this;
    const view = await this.#insist(() => askTable(this.id, "", { token }));
    // With nothing heard meanwhile, even a lower version is the truth: the server was restored from a backup.
    const news = view.version > (this.view?.version ?? -1) || view.seat !== this.view?.seat;
    if (token === this.token && (news || (this.view === before && view.version !== before?.version)))
      this.#accept(view);
    return view;
  }

  /** @param {string | null} token */
  #listen(token) {
    this.#hangUp();
    this.token = token;
    if (this.#closing.signal.aborted) return;
    this.#hangUp = connect(
      hostOf(this.id),
      tablePath(this.id, "live"),
      { token },
      {
        onFrame: (frame) => (frame.code ? this.#refused(frame) : this.#heard(frame)),
        onLost: () => this.#become("lost"),
      },
    ).close;
  }

  /** @param {View} view */
  #heard(view) {
    if (view.version >= (this.view?.version ?? 0)) this.#accept(view);
    else if (this.status === "lost") this.#refresh().catch(() => {});
    this.#become("live");
  }

  /** @param {{code: string}} error */
  #refused(error) {
    if (error.code === "bad_token") {
      dropToken(this.id, `${this.token}`);
      this.#listen(tokenFor(this.id));
      this.unseated = !this.token;
      if (this.unseated) this.#tell("unseated");
    } else if (["no_such_table", "bad_origin"].includes(error.code)) {
      this.#hangUp();
      this.failure = new ApiError(error, 404);
      this.#become("gone");
    }
  }

  /** @param {View} view */
  #accept(view) {
    this.view = view;
    saveView(view);
    noteView(view);
    this.#tell("view", view);
  }

  /** @param {LiveTable["status"]} status */
  #become(status) {
    if (status !== this.status) this.#tell("status", (this.status = status));
  }

  /** @param {string} type @param {unknown} [detail] */
  #tell(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
