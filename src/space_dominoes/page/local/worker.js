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
  return archives.map((blob) => new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))));
}

/**
 * Pyodide loads its code and its library only by address, and hangs if the browser refuses the code.
 * @param {Response} code @param {Response} library @returns {Promise<never>} Rejects in that case.
 */
function supply(code, library) {
  const { instantiateStreaming } = WebAssembly;
  code.headers.set("Content-Type", "application/wasm");
  globalThis.fetch = async (address) => (`${address}`.endsWith(".wasm") ? code : library);
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (source, imports) => {
      const made = instantiateStreaming(source, imports);
      made.catch(reject);
      return made;
    };
  });
}

/**
 * Puts the files of an uncompressed zip among Python's packages. `zipfile` would take a tenth of the start.
 * @param {any} python @param {ArrayBuffer} zip
 */
function unpack({ FS, runPython }, zip) {
  const [LOCAL_HEADER, HEADER_BYTES] = [0x04034b50, 30];
  const [fields, names] = [new DataView(zip), new TextDecoder()];
  const packages = runPython("import site; site.getsitepackages()[0]");
  for (let at = 0; fields.getUint32(at, true) === LOCAL_HEADER;) {
    const [size, nameLength] = [fields.getUint32(at + 18, true), fields.getUint16(at + 26, true)];
    const path = `${packages}/${names.decode(new Uint8Array(zip, at + HEADER_BYTES, nameLength))}`;
    at += HEADER_BYTES + nameLength + fields.getUint16(at + 28, true);
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, new Uint8Array(zip, at, size), { canOwn: true });
    at += size;
  }
  runPython("import importlib; importlib.invalidate_caches()");
}

async function start() {
  const [{ loadPyodide }, { default: createPyodideModule }, lockFileContents, [code, library, game]] =
    await Promise.all([
      import(`${RUNTIME}pyodide.js`),
      import(`${RUNTIME}pyodide.asm.js`),
      fetch(`${RUNTIME}pyodide-lock.json`).then((answer) => answer.json()),
      fetchBundle("core"),
    ]);
  const python = await Promise.race([
    supply(code, library),
    loadPyodide({ indexURL: RUNTIME, createPyodideModule, lockFileContents, packageBaseUrl: RUNTIME }),
  ]);
  /** @param {Response[]} archives */
  const install = async (archives) => {
    for (const archive of archives) unpack(python, await archive.arrayBuffer());
  };
  await install([game]);
  /** @type {Record<string, Promise<void>>} */
  const fetched = {};
  return python.pyimport("space_dominoes.browser.worker").Worker({
    store,
    tabs: awaitable(new BroadcastChannel("space-dominoes")),
    study: () => ask({ job: "study" }),
    fetch: (/** @type {string} */ bundle) => (fetched[bundle] ??= fetchBundle(bundle).then(install)),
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
