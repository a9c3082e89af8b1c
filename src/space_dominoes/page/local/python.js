// The workers that run Python: one hosts the tables, and a second, started on demand, does long studies.
import { loadData } from "../core/load.js";
import { Download } from "./files.js";
import { HANG_UP } from "./ports.js";

/** The smallest module that uses WebAssembly's vector instructions, as the kernels do. */
const VECTORS = "AGFzbQEAAAABBQFgAAF7AwIBAAoKAQgAQQD9D/1iCw==";
const STARTS_BEFORE_GIVING_UP = 3;

/** Its "change" event says that a download or the start has moved on. */
export const python = Object.assign(new EventTarget(), {
  ready: false,
  usable:
    ["Worker", "WebAssembly", "DecompressionStream", "BroadcastChannel", "indexedDB"].every((name) => name in window) &&
    WebAssembly.validate(Uint8Array.from(atob(VECTORS), (letter) => letter.charCodeAt(0))),
  /** Those under way, by the bundle's name. @type {Map<string, Download>} */
  downloads: new Map(),
});
const changed = () => python.dispatchEvent(new Event("change"));

/** @type {Record<string, Promise<Blob[]>>} */
const bundles = {};

/** A bundle's archives, each joined from its parts. @param {string} name */
async function download(name) {
  /** @type {import("./files.js").SiteFile[][]} */
  const archives = (await loadData("bundles"))[name];
  const files = new Download(archives.flat());
  python.downloads.set(name, files);
  files.addEventListener("change", changed);
  const parts = await files.run();
  python.downloads.delete(name);
  changed();
  return archives.map(({ length }) => new Blob(parts.splice(0, length)));
}

/** @param {string} name */
function fetchBundle(name) {
  bundles[name] ??= download(name);
  bundles[name].catch(() => delete bundles[name]);
  return bundles[name];
}

/** A worker that is started when it is first given a job, and again after it has failed. */
class Runner {
  /** @type {Worker | undefined} */
  #worker;
  /** Ends a job that is under way. @type {Set<() => void>} */
  #jobs = new Set();

  /** @param {{onStart?: () => void, onFailure?: () => void}} [listener] */
  constructor(listener = {}) {
    this.listener = listener;
  }

  /**
   * @param {string} job @param {(text: string) => void} hear
   * @param {(failed: boolean) => void} [onEnd]
   * @returns {(text: string) => void} Says something to the job.
   */
  run(job, hear, onEnd) {
    const { port1, port2 } = new MessageChannel();
    const end = (failed = true) => {
      if (this.#jobs.delete(end)) onEnd?.(failed);
      port1.close();
    };
    this.#jobs.add(end);
    port1.onmessage = ({ data }) => (data === HANG_UP ? end(false) : hear(data));
    this.start().postMessage(job, [port2]);
    return (text) => port1.postMessage(text);
  }

  start() {
    if (this.#worker) return this.#worker;
    const worker = (this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    const fail = () => {
      if (this.#worker !== worker) return;
      worker.terminate();
      this.#worker = undefined;
      this.listener.onFailure?.();
      for (const end of [...this.#jobs]) end();
    };
    worker.onerror = fail;
    worker.onmessage = ({ data, ports: [port] }) => runErrand(data, port).catch(fail);
    this.listener.onStart?.();
    return worker;
  }
}

/** @param {{bundle?: string, job?: string}} errand @param {MessagePort} port */
async function runErrand({ bundle, job = "" }, port) {
  if (bundle) {
    port.postMessage(await fetchBundle(bundle));
  } else {
    const pass = (/** @type {string} */ text) => port.postMessage(text);
    const tell = student.run(job, pass, () => pass(HANG_UP));
    port.onmessage = ({ data }) => tell(data);
  }
}

let failedStarts = 0;
const student = new Runner();

export const tables = new Runner({
  onStart() {
    fetchBundle("core");
    const onEnd = (/** @type {boolean} */ failed) => {
      if (!failed) [python.ready, failedStarts] = [true, 0];
      changed();
    };
    tables.run("host", () => {}, onEnd);
  },
  onFailure() {
    // With no connection, it is the worker's own files that failed to arrive.
    if (!python.ready && navigator.onLine && ++failedStarts >= STARTS_BEFORE_GIVING_UP) python.usable = false;
    python.ready = false;
  },
});
