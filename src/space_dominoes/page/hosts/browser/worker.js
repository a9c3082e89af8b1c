// A worker that runs the game's Python. The page sends it jobs, each a method of `browser/worker.py` with a port.
// The page does all the downloading, so nothing that fails in here is the network's fault.
import { store } from "../../device/log.js";
import { awaitable, HANG_UP } from "./ports.js";

/** Pyodide only warns, and then waits for ever, if the browser has no memory for it. */
const START_MS = 120_000;

/**
 * A port to whatever the page does for `errand`.
 * @param {object} errand
 */
function ask(errand) {
  const { port1, port2 } = new MessageChannel();
  postMessage(errand, { transfer: [port2] });
  return awaitable(port1);
}

/**
 * A bundle's files. They are compressed by us, since a plain file server would not.
 * @param {string} bundle
 */
async function fetchBundle(bundle) {
  /** @type {Blob[]} */
  const packed = await ask({ bundle }).receive();
  const unpack = (/** @type {Blob} */ blob) => new Response(blob.stream().pipeThrough(new DecompressionStream("gzip")));
  return Promise.all(packed.map((blob) => unpack(blob).arrayBuffer()));
}

/**
 * @param {ArrayBuffer} content
 * @param {string} type
 */
const addressOf = (content, type) => URL.createObjectURL(new Blob([content], { type }));

/** @param {ArrayBuffer[]} files In the order of `_python` in `scripts/static_site/contents.py`. */
async function startPyodide([loader, runtime, lock, code, library]) {
  if (!WebAssembly.validate(code)) throw new Error("This browser refuses Pyodide's code");
  const addresses = {
    loader: addressOf(loader, "text/javascript"),
    runtime: addressOf(runtime, "text/javascript"),
    code: addressOf(code, "application/wasm"),
    library: addressOf(library, "application/zip"),
  };
  const deadline = setTimeout(() => reportError(new Error("Pyodide did not start")), START_MS);
  const { loadPyodide } = await import(addresses.loader);
  const python = await loadPyodide({
    // Only the WebAssembly is left to load from here. Its name is added after the "#", which a fetch ignores.
    indexURL: `${addresses.code}#/`,
    createPyodideModule: (await import(addresses.runtime)).default,
    lockFileContents: new TextDecoder().decode(lock),
    stdLibURL: addresses.library,
  });
  clearTimeout(deadline);
  for (const address of Object.values(addresses)) URL.revokeObjectURL(address);
  return python;
}

async function start() {
  const [game, ...pyodide] = await fetchBundle("core");
  const python = await startPyodide(pyodide);
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  /** @param {ArrayBuffer[]} archives */
  const install = (archives) => {
    for (const archive of archives) python.unpackArchive(archive, "zip", { extractDir });
    python.runPython("import importlib; importlib.invalidate_caches()");
  };
  install([game]);
  /** @type {Record<string, Promise<void>>} */
  const fetched = {};
  return python.pyimport("space_dominoes.browser.worker").Worker({
    store,
    tabs: awaitable(new BroadcastChannel("space-dominoes")),
    study: () => ask({ job: "study" }),
    fetch: (/** @type {string} */ bundle) => (fetched[bundle] ??= fetchBundle(bundle).then(install)),
    give_up: () => ask({ miscalculates: true }).receive(),
  });
}

/**
 * For `watchdog.js`.
 * @param {MessagePort} [port]
 */
function echo(port) {
  if (port) port.onmessage = () => port.postMessage("echo");
  else postMessage("echo");
}

const started = start();

onmessage = async ({ data: job, ports: [port] }) => {
  if (job === "echo") return echo(port);
  try {
    await (await started)[job](awaitable(port));
    port.postMessage(HANG_UP);
  } catch (error) {
    // The page ends a worker that reports an error, and starts another.
    reportError(error);
  }
};
