// Every write that the browser refuses is reported here, so that none fails in silence.

const REPEAT_MS = 60_000;
let reportedAt = -Infinity;
/** @type {(() => void) | undefined} */
let listener;

/**
 * Calls back when something could not be stored, at most once a minute.
 * @param {() => void} onFailure
 */
export function watchFailures(onFailure) {
  listener = onFailure;
  if (reportedAt > -Infinity) listener();
}

export function reportFailure() {
  if (performance.now() - reportedAt < REPEAT_MS) return;
  reportedAt = performance.now();
  listener?.();
}
