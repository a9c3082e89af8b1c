// The host in this browser: the same service as a server's, in a worker.
import { forgetView, recall, remember } from "../../device/recall.js";
import { loadData } from "../../ui/load.js";
import { changed } from "./changes.js";
import { pause } from "./files.js";
import { HANG_UP } from "./ports.js";
import { python, tables } from "./python.js";
import { whileWaiting } from "./waiting.js";

const RESTART_MS = 1000;
const CANNOT_RUN = { code: "cannot_run" };
/** A view that another build's Python made may lack what this page reads. */
const BUILD = await loadData("bundles").then(
  ({ core: [game] }) => game[0].path,
  () => "",
);

/**
 * @param {Blob} file
 * @returns {Promise<string>}
 */
const inBase64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });

/** @type {import("../transport.js").Host["send"]} */
export async function send(call) {
  if (!python.usable) return { status: 501, text: JSON.stringify(CANNOT_RUN) };
  const { method, path, body, token = null } = call;
  const bytes = body ? await inBase64(body instanceof Blob ? body : new Blob([JSON.stringify(body)])) : "";
  const wasReady = python.ready;
  const answer = await whileWaiting(
    new Promise((resolve) =>
      tables.run("request", resolve, () => resolve(null))(JSON.stringify([method, `/${path}`, token, bytes])),
    ),
  );
  if (answer) return JSON.parse(answer);
  if (wasReady && python.usable) throw new Error("The worker failed");
  // A worker that never started did nothing, so the call can be made again.
  await whileWaiting(pause(RESTART_MS));
  return send(call);
}

/** @param {{level: string | null}[]} seats */
function warmUp(seats) {
  const levels = seats.flatMap(({ level }) => level ?? []);
  tables.run("warm_up", () => {})(JSON.stringify([...new Set(levels)]));
}

/** @type {import("../transport.js").Host["connect"]} */
export function connect(path, greeting, { onFrame, onLost }) {
  const id = decodeURIComponent(path.split("/")[2]);
  const viewer = JSON.stringify([BUILD, greeting]);
  /** @type {((text: string) => void) | undefined} */
  let tell;
  let closed = false;
  let stopWaiting = () => {};

  function refuse() {
    stopWaiting();
    if (!closed) onFrame(CANNOT_RUN);
  }

  function open() {
    if (closed) return;
    if (!python.usable) return void setTimeout(refuse);
    /** @type {object | undefined} */
    let view;
    const hear = (/** @type {string} */ text) => {
      if (closed) return;
      const frame = JSON.parse(text);
      stopWaiting();
      if (!view && frame.set?.seats) warmUp(frame.set.seats);
      if (frame.set || frame.add) {
        view = changed(view, frame);
        remember({ id, viewer, view });
      }
      if (frame.code) forgetView(id);
      onFrame(frame);
    };
    tell = tables.run("follow", hear, () => {
      tell = undefined;
      if (closed) return;
      setTimeout(open, RESTART_MS);
      onLost();
    });
    tell(id);
    tell(JSON.stringify(greeting));
  }

  const last = python.usable && !python.ready && recall(id, viewer);
  if (last) queueMicrotask(() => closed || onFrame({ set: last }));
  else whileWaiting(new Promise((resolve) => (stopWaiting = () => resolve(null))));
  open();
  return {
    send(frame) {
      if (!tell || !python.ready) return false;
      tell(JSON.stringify(frame));
      return true;
    },
    close() {
      closed = true;
      stopWaiting();
      tell?.(HANG_UP);
    },
  };
}

// A tab that slept may have missed what the others told.
const tabs = python.usable && new BroadcastChannel("space-dominoes");
document.addEventListener("visibilitychange", () => tabs && !document.hidden && tabs.postMessage('[["reconnected"]]'));
