// One table, kept up to date through whatever happens to the line.
import { pause } from "../../device/settings.js";
import { dropToken, hasCompany, savedTable, saveTable, saveView, tokenFor, watchTables } from "../../device/tables.js";
import { contribute, noteReceipt, noteView } from "../../fair/ledger.js";
import { openChannel } from "../../hosts/channel.js";
import { pauseAfter } from "../../hosts/socket.js";
import { askTable } from "../../hosts/tables.js";
import { ApiError, isTemporary } from "../../hosts/transport.js";
import { onAttention } from "./attention.js";
import { sendReady } from "./create.js";

/** @typedef {import("../../generated/view.js").View} View */

/** Its events are "view" and "status". */
export class LiveTable extends EventTarget {
  /** @type {View | null} */
  view = null;
  /** @type {"connecting" | "live" | "lost" | "gone"} */
  status = "connecting";
  /** How many requests wait for the host to come back. */
  waiting = 0;
  /** Why the status is "gone". @type {ApiError | undefined} */
  failure;
  /** @type {string | null} */
  token = null;
  /** Whether this device's seat has been taken from it, and it has no other yet. */
  unseated = false;
  /** When the view's clock runs out. */
  deadline = Infinity;
  #closing = new AbortController();
  /** @type {ReturnType<typeof openChannel> | undefined} */
  #channel;
  /** The commitment to which this line has contributed. @type {string | null} */
  #contributed = null;
  /** Why the host turns the line away for now, if it does. @type {ApiError | undefined} */
  refusal;

  /** @param {string} id */
  constructor(id) {
    super();
    this.id = id;
    this.#listen(tokenFor(id));
    watchTables(() => this.#reseat(), this.signal);
    onAttention(
      () => Boolean(this.token && this.view && hasCompany(this.view) && this.#channel?.attend()),
      this.signal,
    );
  }

  /** Aborted once it is closed. */
  get signal() {
    return this.#closing.signal;
  }

  get #tokens() {
    return savedTable(this.id)?.tokens ?? {};
  }

  /** This device's seats; none for a spectator. */
  get seats() {
    return Object.keys(this.#tokens).map(Number);
  }

  /** @param {"view" | "status"} type @param {(detail: any) => void} listener */
  on(type, listener) {
    const handle = (/** @type {Event} */ event) => listener(/** @type {CustomEvent} */ (event).detail);
    this.addEventListener(type, handle, { signal: this.signal });
    return () => this.removeEventListener(type, handle);
  }

  close() {
    this.#closing.abort();
    this.#channel?.close();
  }

  /** For when part of the page did not arrive: a browser never asks twice for a module that failed. */
  reloadOnReturn() {
    let lost = this.status === "lost";
    this.on("status", (status) => (lost ||= status === "lost") && status === "live" && location.reload());
  }

  /** On a shared device, shows another of its seats. @param {number} seat */
  async sitAs(seat) {
    if (this.#tokens[seat] !== this.token) this.#listen(this.#tokens[seat]);
    return this.refresh();
  }

  /**
   * A command, sent once: on the line if that is up.
   * @param {string} command @param {object} [body] @returns {Promise<any>}
   */
  async post(command, body = {}, token = this.token) {
    const call = token === this.token && this.#channel?.call(command, body);
    if (call) return call;
    const answer = await askTable(this.id, command, { body, token });
    if (token === this.token && answer.version > (this.view?.version ?? -1)) this.#accept(answer);
    return answer;
  }

  /** All of this device's seats are ready for the next round, or for a rematch. @param {"start"} [command] */
  async ready(command) {
    const view = /** @type {View} */ (this.view);
    if (view.phase === "playing") return;
    await this.untilAnswered(() => sendReady(view, this.post.bind(this), command));
    if (this.seats.length > 1) await this.refresh();
  }

  /** A match with a hint is not rated. */
  noteHelp() {
    saveTable(this.id, { helped: this.view?.match });
  }

  /** Sends until there is an answer. @template T @param {() => Promise<T>} send Harmless to repeat. */
  async untilAnswered(send) {
    let failures = 0;
    try {
      for (;;) {
        try {
          return await send();
        } catch (error) {
          if (!isTemporary(error) || this.signal.aborted) throw error;
          if (!failures) this.#wait(1);
          await pause(pauseAfter(failures++));
        }
      }
    } finally {
      if (failures) this.#wait(-1);
    }
  }

  /** @returns {Promise<View>} */
  async refresh() {
    const { token, view: before } = this;
    const view = await this.untilAnswered(() => askTable(this.id, "", { token }));
    // With nothing heard meanwhile, even a lower version is the truth: the server was restored from a backup.
    const news = view.version > (this.view?.version ?? -1) || view.seat !== this.view?.seat;
    if (token === this.token && (news || (this.view === before && view.version !== before?.version)))
      this.#accept(view);
    return view;
  }

  /** @param {number} change */
  #wait(change) {
    this.waiting += change;
    this.#tell("status", this.status);
  }

  /** Follows the saved tokens, after this tab or another took a seat or lost one. */
  #reseat() {
    const token = tokenFor(this.id);
    if (Object.values(this.#tokens).includes(`${this.token}`) || this.token === token) return;
    this.unseated = !token;
    this.#listen(token);
    this.#tell("status", this.status);
  }

  /** @param {string | null} token */
  #listen(token) {
    this.#channel?.close();
    [this.token, this.#contributed] = [token, null];
    if (this.signal.aborted) return;
    this.#channel = openChannel(this.id, token, {
      onView: (view) => this.#heard(view),
      onRefused: (error) => this.#refused(error),
      onLost: () => {
        this.#contributed = null;
        this.#become("lost");
      },
    });
  }

  /** @param {View} view */
  #heard(view) {
    this.refusal = undefined;
    if (view.version >= (this.view?.version ?? 0)) this.#accept(view);
    else if (this.status === "lost") this.refresh().catch(() => {});
    this.#become("live");
    this.#contribute(view);
  }

  /** Others may start the deal without us, and it can be checked only if our randomness is in it. @param {View} view */
  #contribute(view) {
    const { commitment, version } = view;
    if (!commitment || commitment === this.#contributed || !this.token || !hasCompany(view)) return;
    this.#contributed = commitment;
    this.post("contribute", { version, contribution: contribute(view) }).then(
      (answer) => noteReceipt(view, answer),
      (error) => isTemporary(error) && (this.#contributed = null),
    );
  }

  /** @param {{code: string}} error */
  #refused(error) {
    if (error.code === "bad_token") {
      dropToken(this.id, `${this.token}`);
      this.#reseat();
    } else if (["no_such_table", "bad_origin", "damaged_table", "cannot_run", "site_withdrawn"].includes(error.code)) {
      this.#channel?.close();
      this.failure = new ApiError(error, 404);
      this.#become("gone");
    } else if (error.code === "rate_limited") {
      // The clock runs meanwhile, so the table is fetched, and played, by plain requests.
      this.refusal = new ApiError(error, 429);
      this.refresh().catch(() => {});
    }
  }

  /** @param {View} view */
  #accept(view) {
    this.view = view;
    this.deadline = Date.now() + (view.clock?.seconds ?? Infinity) * 1000;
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
