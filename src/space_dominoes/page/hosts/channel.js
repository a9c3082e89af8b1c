// One seat's line to its table: changes come down it, and commands go up.
import { changed } from "./browser/changes.js";
import { hostOf, tablePath } from "./tables.js";
import { ApiError, connect } from "./transport.js";

/** @typedef {import("../generated/view.js").View} View */

/**
 * Opening it takes no seat back from a bot, since a page opens it by itself.
 * @param {string} id
 * @param {string | null} token
 * @param {{onView(view: View): void, onRefused(error: {code: string}): void, onLost(): void}} listener
 * @param {string} [host]
 */
export function openChannel(id, token, { onView, onRefused, onLost }, host = hostOf(id)) {
  /** Null while the line is down. @type {View | null} */
  let view = null;
  let count = 0;
  /** @type {Map<number, (frame: any) => void>} */
  const calls = new Map();
  const unanswered = { error: { code: "offline" }, status: 0 };

  function drop() {
    view = null;
    for (const settle of calls.values()) settle(unanswered);
  }

  const line = connect(
    host,
    tablePath(id, "live"),
    { token, passive: true, changes: true },
    {
      onFrame(frame) {
        if (frame.code) {
          drop();
          onRefused(frame);
          return;
        }
        if (frame.set || frame.add) onView((view = changed(view, frame)));
        calls.get(frame.answer)?.(frame);
      },
      onLost() {
        drop();
        onLost();
      },
    },
  );

  return {
    /** What the command's route would answer. Null if the line is down. @param {string} command @param {object} body */
    call(command, body) {
      const call = ++count;
      if (!view || !line.send({ call, command, body })) return null;
      return new Promise((resolve, reject) => {
        calls.set(call, ({ error, status, result }) => {
          calls.delete(call);
          if (error) reject(new ApiError(error, status));
          else resolve(result ?? view);
        });
      });
    },
    /** Says that a person is here. False if the line is down. */
    attend: () => view !== null && line.send({ attention: true }),
    close() {
      drop();
      line.close();
    },
  };
}
