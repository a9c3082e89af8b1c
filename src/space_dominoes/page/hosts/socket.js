// A socket that finds out when it is dead, and opens again until it is closed.

const QUIET_MS = 3000;
/** For a hidden page, or a table where nothing has happened for a while. After 30 s the server itself would ask. */
const IDLE_QUIET_MS = 25_000;
const IDLE_AFTER_MS = 30_000;
const ANSWER_MS = 6000;
const WAKING_MS = 2000;
const PROBE_MS = 3000;
const LONGEST_PAUSE_MS = 4000;

/**
 * Longer after each failure, and uneven, so that a restarted server is not met by everyone at once.
 * @param {number} failures
 */
export const pauseAfter = (failures) => Math.min(250 * 2 ** failures, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2);

/** @type {import("./transport.js").Host["connect"]} */
export function keepSocket(path, greeting, { onFrame, onLost }) {
  /** @type {WebSocket | undefined} */
  let socket;
  let timer = 0;
  let failures = 0;
  let newsAt = 0;
  const closing = new AbortController();

  /** @param {number} milliseconds @param {() => void} step */
  function after(milliseconds, step) {
    clearTimeout(timer);
    timer = window.setTimeout(step, milliseconds);
  }

  function hangUp() {
    clearTimeout(timer);
    if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
    socket?.close();
    socket = undefined;
  }

  function lose() {
    hangUp();
    after(pauseAfter(failures++), probe);
    onLost();
  }

  // The deadline runs from the ping, so a background tab's slow timers are not taken for a dead line.
  function ping(deadline = ANSWER_MS) {
    socket?.send('{"ping":1}');
    after(deadline, lose);
  }

  function open() {
    hangUp();
    socket = new WebSocket(new URL(path, document.baseURI).href.replace("http", "ws"));
    socket.onopen = () => socket?.send(JSON.stringify(greeting));
    socket.onclose = lose;
    socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      if (!frame.code) failures = 0;
      if (!frame.pong) newsAt = Date.now();
      after(document.hidden || Date.now() - newsAt > IDLE_AFTER_MS ? IDLE_QUIET_MS : QUIET_MS, ping);
      if (!frame.pong) onFrame(frame);
    };
    after(QUIET_MS + ANSWER_MS, lose);
  }

  // Firefox delays a handshake by up to a minute after failed ones, so a plain request finds out when to try.
  async function probe() {
    const waited = timer;
    const answer = await fetch("api/health", { cache: "no-store", signal: AbortSignal.timeout(PROBE_MS) }).catch(
      () => null,
    );
    if (timer !== waited || closing.signal.aborted) return;
    if (answer?.headers.get("Content-Type")?.includes("json")) open();
    else lose();
  }

  function wake() {
    if (document.hidden) return;
    if (socket?.readyState === WebSocket.OPEN) ping(WAKING_MS);
    else probe();
  }

  const { signal } = closing;
  addEventListener("online", wake, { signal });
  addEventListener("offline", lose, { signal });
  document.addEventListener("visibilitychange", wake, { signal });
  open();
  return {
    send(frame) {
      if (socket?.readyState !== WebSocket.OPEN) return false;
      socket.send(JSON.stringify(frame));
      return true;
    },
    close() {
      closing.abort();
      hangUp();
    },
  };
}
