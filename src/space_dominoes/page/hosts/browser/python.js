// The workers that run Python: one hosts the tables, and a second, started on demand, does long studies.
import { loadData } from "../../ui/load.js";
import { Download } from "./files.js";
import { HANG_UP } from "./ports.js";
import { watch } from "./watchdog.js";

/** The smallest module that uses WebAssembly's vector instructions, as the kernels do. */
const VECTORS = "AGFzbQEAAAABBQFgAAF7AwIBAAoKAQgAQQD9D/1iCw==";
const STARTS_BEFORE_GIVING_UP = 3;

/** Its "change" event says that a download or the start has moved on. */
export const python = Object.assign(new EventTarget(), {
  ready: false,
  /** The worker's own files did not arrive at the last try. */
  stalled: false,
  usable:
    ["Worker", "WebAssembly", "DecompressionStream", "BroadcastChannel", "indexedDB"].every((name) => name in window) &&
    WebAssembly.validate(Uint8Array.from(atob(VECTORS), (letter) => letter.charCodeAt(0))),
  /**
   * Those under way, by the bundle's name.
   * @type {Map<string, Download>}
   */
  downloads: new Map(),
});
const changed = () => python.dispatchEvent(new Event("change"));

/** @type {Record<string, Promise<Blob[]>>} */
const bundles = {};

/**
 * `hosts/offline/recover.js` opens the page again once it can, so this never settles.
 * @returns {Promise<never>}
 */
const awaitReload = () => new Promise(() => dispatchEvent(new Event("files-missing")));

/**
 * A bundle's archives, each joined from its parts.
 * @param {string} name
 */
async function download(name) {
  /** @type {import("./files.js").SiteFile[][]} */
  const archives = (await loadData("bundles").catch(awaitReload))[name];
  const files = new Download(archives.flat());
  python.downloads.set(name, files);
  files.addEventListener("change", changed);
  const parts = (await files.run()) ?? (await awaitReload());
  python.downloads.delete(name);
  changed();
  return archives.map(({ length }) => new Blob(parts.splice(0, length)));
}

/** @param {string} name */
const fetchBundle = (name) => (bundles[name] ??= download(name));

/** A worker that is started when it is first given a job, and again after it has failed. */
class Runner {
  /** @type {Worker | undefined} */
  #worker;
  /**
   * Each ends a job that is under way.
   * @type {Set<() => void>}
   */
  #jobs = new Set();
  /** Whether the worker's own files have arrived. Until they have, its failure is the network's. */
  loaded = false;

  /** @param {{onStart?: (worker: Worker) => void, onStop?: () => void}} [listener] */
  constructor(listener = {}) {
    this.listener = listener;
  }

  /**
   * @param {string} job
   * @param {(text: string) => void} hear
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
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker = worker;
    this.loaded = false;
    worker.onerror = () => this.#worker === worker && this.stop();
    worker.onmessage = ({ data, ports: [port] }) => {
      this.loaded = true;
      python.stalled = false;
      if (port) runErrand(data, port);
    };
    this.listener.onStart?.(worker);
    return worker;
  }

  /** Every job that is under way fails. */
  stop() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.listener.onStop?.();
    for (const end of [...this.#jobs]) end();
  }
}

/**
 * @param {{bundle?: string, job?: string, miscalculates?: true}} errand
 * @param {MessagePort} port
 */
async function runErrand({ bundle, job, miscalculates }, port) {
  if (bundle) port.postMessage(await fetchBundle(bundle));
  if (job) {
    const pass = (/** @type {string} */ text) => port.postMessage(text);
    const tell = studies.run(job, pass, () => pass(HANG_UP));
    port.onmessage = ({ data }) => tell(data);
  }
  if (miscalculates) {
    python.usable = false;
    tables.stop();
    studies.stop();
  }
}

let failedStarts = 0;
let stopWatching = () => {};
const studies = new Runner();

export const tables = new Runner({
  onStart(worker) {
    fetchBundle("core");
    const onEnd = (/** @type {boolean} */ failed) => {
      if (!failed) {
        python.ready = true;
        failedStarts = 0;
        stopWatching = watch(worker, () => tables.stop());
      }
      changed();
    };
    tables.run("host", () => {}, onEnd);
  },
  onStop() {
    stopWatching();
    python.stalled = !tables.loaded;
    if (tables.loaded && !python.ready && ++failedStarts >= STARTS_BEFORE_GIVING_UP) python.usable = false;
    python.ready = false;
    changed();
  },
});
