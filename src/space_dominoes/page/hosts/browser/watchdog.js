// Notices a worker that can no longer be reached. WebKit can drop all message ports when it suspends an app, and
// nothing says so.

const BEAT_MS = 1000;
/** The worker itself answers, so it is not busy, but its ports do not. */
const DEAD_PORT_BEATS = 3;
/** Nothing answers. That may be a slow phone at work, so each such restart doubles the patience. */
let silentBeats = 10;

/**
 * Asks for an echo both by the worker's own channel and by a port. It counts beats, not seconds, so the time that
 * the page spent asleep does not count.
 * @param {Worker} worker
 * @param {() => void} onDead
 * @returns {() => void} Stops watching.
 */
export function watch(worker, onDead) {
  const { port1, port2 } = new MessageChannel();
  let unanswered = 0;
  let answeredWithoutPort = 0;
  worker.addEventListener("message", ({ data }) => {
    if (data !== "echo") return;
    unanswered = 0;
    answeredWithoutPort++;
  });
  port1.onmessage = () => (answeredWithoutPort = 0);
  worker.postMessage("echo", [port2]);

  function beat() {
    if (document.hidden) return;
    if (answeredWithoutPort >= DEAD_PORT_BEATS) return onDead();
    if (unanswered >= silentBeats) {
      silentBeats *= 2;
      return onDead();
    }
    // One question at a time: the answers to a backlog could overtake those of the port.
    if (unanswered++) return;
    port1.postMessage("echo");
    worker.postMessage("echo");
  }

  const timer = setInterval(beat, BEAT_MS);
  return () => clearInterval(timer);
}
