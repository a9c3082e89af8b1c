// A worker that runs the game's Python. The page sends it jobs, each a method of `browser/worker.py` with a port.
import { store } from "./log.js";
import { awaitable, HANG_UP } from "./ports.js";

const RUNTIME = new URL("../../python/", import.meta.url).href;

/** A port to whatever the page does for `errand`. @param {object} errand */
function ask(errand) {
  const { port1, port2 } = new MessageChannel();
  postMessage(errand, { transfer: [port2] });
  return awaitable(port1);
}

/** A bundle's archives. They are compressed by us, since a plain file server would not. @param {string} bundle */
async function fetchBundle(bundle) {
  /** @type {Blob[]} */
  const archives = await ask({ bundle }).receive();
  const unzip = (/** @type {Blob} */ blob) => new Response(blob.stream().pipeThrough(new DecompressionStream("gzip")));
  return Promise.all(archives.map((blob) => unzip(blob).arrayBuffer()));
}

/** Pyodide only loads by address, and hangs if its code is refused. @param {ArrayBuffer} code @param {ArrayBuffer} library */
function supply(code, library) {
  globalThis.fetch = async (address) => new Response(`${address}`.endsWith(".zip") ? library : null);
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (_, imports) => {
      const made = WebAssembly.instantiate(code, imports);
      made.catch(reject);
      return made;
    };
  });
}

async function start() {
  const [{ loadPyodide }, { default: createPyodideModule }, lockFileContents, [code, library, game]] =
    await Promise.all([
      import(`${RUNTIME}pyodide.js`),
      import(`${RUNTIME}pyodide.asm.js`),
      fetch(`${RUNTIME}pyodide-lock.json`).then((answer) => answer.json()),
      fetchBundle("core"),
    ]);
  const refused = supply(code, library);
  const python = await Promise.race([
    refused,
    loadPyodide({ indexURL: RUNTIME, createPyodideModule, lockFileContents, packageBaseUrl: RUNTIME }),
  ]);
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  const unpack = (/** @type {ArrayBuffer} */ archive) => python.unpackArchive(archive, "zip", { extractDir });
  unpack(game);
  /** @type {Record<string, Promise<void>>} */
  const fetched = {};
  const tabs = new BroadcastChannel("space-dominoes");
  return python.pyimport("space_dominoes.browser.worker").Worker({
    store,
    tabs: awaitable(tabs),
    study: () => ask({ job: "study" }),
    fetch: (/** @type {string} */ bundle) =>
      (fetched[bundle] ??= fetchBundle(bundle).then((archives) => archives.forEach(unpack))),
  });
}

const started = start();

onmessage = async ({ data: job, ports: [port] }) => {
  try {
    await (await started)[job](awaitable(port));
    port.postMessage(HANG_UP);
  } catch (error) {
    // The page ends a worker that reports an error, and starts another.
    reportError(error);
  }
};
