// Downloads of the site's files. Each is kept under its hash, so nothing that arrived whole is fetched twice:
// not after a broken connection, and not by an update.

/**
 * @typedef {{path: string, hash: string, size: number}} SiteFile
 * @typedef {"stalled" | "altered" | "outdated"} Trouble The file did not arrive, or the host sends something else
 *   in its place, or it belongs to a build that has been replaced.
 */

const AT_ONCE = 3;
const RETRY_MS = 3000;
const LONGEST_PAUSE_MS = 60 * 60 * 1000;
/** A line that brings nothing for this long is dead. One that is only slow may take as long as it needs. */
const SILENCE_MS = 20_000;

/** `service-worker.js` reads this cache. Browsers offer one only on a secure address. */
export const CACHE_NAME = `space-dominoes ${new URL(".", document.baseURI).pathname}`;
const openCache = async () => caches.open(CACHE_NAME);

/** @param {SiteFile} file */
const keyOf = ({ hash }) => `kept/${encodeURIComponent(hash)}`;

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/**
 * The host's answer. It rejects if the line breaks or falls silent.
 * @param {string} address
 * @param {RequestCache} [cache]
 */
export async function fetchWhole(address, cache = "no-store") {
  const silence = new AbortController();
  let timer = 0;
  const keepWaiting = () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => silence.abort(), SILENCE_MS);
  };
  try {
    keepWaiting();
    const { status, headers, body } = await fetch(address, { cache, signal: silence.signal });
    const reader = body?.getReader();
    const chunks = [];
    for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
      chunks.push(chunk.value);
      keepWaiting();
    }
    return { status, content: new Blob(chunks, { type: headers.get("Content-Type") ?? "" }) };
  } finally {
    clearTimeout(timer);
  }
}

/**
 * The files of the latest build.
 * @returns {Promise<SiteFile[]>}
 */
export async function latestFiles() {
  const { content } = await fetchWhole("files.json", "no-cache");
  return JSON.parse(await content.text());
}

/**
 * Browsers hash only on a secure address. Elsewhere nothing is kept, and the archives' own checksums remain.
 * @param {Blob} content
 * @param {SiteFile} file
 */
async function matches(content, file) {
  if (content.size !== file.size) return false;
  if (!isSecureContext) return true;
  const digest = await crypto.subtle.digest("SHA-256", await content.arrayBuffer());
  return btoa(String.fromCharCode(...new Uint8Array(digest))) === file.hash;
}

/**
 * @param {SiteFile} file
 * @param {RequestCache} cache
 * @returns {Promise<Blob | Trouble>}
 */
async function tryToFetch(file, cache) {
  // The service worker leaves this query alone, so an old version can fetch a new one. A part's name is its hash.
  const address = file.path.startsWith("python/") ? file.path : `${file.path}?latest=${encodeURIComponent(file.hash)}`;
  try {
    const { status, content } = await fetchWhole(address, cache);
    if (await matches(content, file)) return content;
    if (!(await latestFiles()).some(({ hash }) => hash === file.hash)) return "outdated";
    return status === 200 ? "altered" : "stalled";
  } catch {
    return "stalled";
  }
}

/** One download, and how far it has come. Its "change" event says when to look again. */
export class Download extends EventTarget {
  done = 0;
  /** False once a file could not be kept. */
  kept = true;
  /** @type {Map<SiteFile, Trouble>} */
  #troubles = new Map();

  /** @param {SiteFile[]} files */
  constructor(files) {
    super();
    this.files = files;
    this.total = files.reduce((sum, { size }) => sum + size, 0);
  }

  /** What holds it up at the moment. */
  get trouble() {
    return [...this.#troubles.values()].at(0);
  }

  /** The files' contents, in order. It waits for the line, and gives null only if their build has been replaced. */
  async run() {
    const cache = await openCache().catch(() => null);
    const contents = await Promise.all(this.files.map((file) => this.#fromCache(cache, file)));
    const queue = this.files.entries();
    const fetchMissing = async () => {
      for (const [index, file] of queue) contents[index] ??= await this.#fromHost(cache, file);
    };
    await Promise.all(Array.from({ length: AT_ONCE }, fetchMissing));
    return contents.every((content) => content !== undefined) ? contents : null;
  }

  /**
   * @param {Cache | null} cache
   * @param {SiteFile} file
   */
  async #fromCache(cache, file) {
    const content = await cache
      ?.match(keyOf(file))
      .then((answer) => answer?.blob())
      .catch(() => undefined);
    return content?.size === file.size ? this.#arrived(file, content) : undefined;
  }

  /**
   * @param {Cache | null} cache
   * @param {SiteFile} file
   */
  async #fromHost(cache, file) {
    for (let failures = 0, altered = 0; ![...this.#troubles.values()].includes("outdated"); failures++) {
      // Another download, in this tab or another, may have brought it meanwhile.
      const brought = await this.#fromCache(cache, file);
      if (brought) return brought;
      const outcome = await tryToFetch(file, cache || failures ? "no-store" : "default");
      if (outcome instanceof Blob) {
        const stored = cache?.put(keyOf(file), new Response(outcome)) ?? Promise.reject();
        await stored.catch(() => (this.kept = false));
        return this.#arrived(file, outcome);
      }
      this.#troubles.set(file, outcome);
      this.dispatchEvent(new Event("change"));
      if (outcome === "stalled") await pause(RETRY_MS);
      // An upload that is under way will end. A host that rewrites files will not stop.
      if (outcome === "altered") await pause(Math.min(RETRY_MS * 4 ** altered++, LONGEST_PAUSE_MS));
    }
  }

  /**
   * @param {SiteFile} file
   * @param {Blob} content
   */
  #arrived(file, content) {
    this.#troubles.delete(file);
    this.done += content.size;
    this.dispatchEvent(new Event("change"));
    return content;
  }
}
