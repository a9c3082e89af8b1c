// Downloads of the site's files. Each is kept under its hash, so nothing that arrived whole is fetched twice:
// not after a broken connection, and not by an update.

/** @typedef {{path: string, hash: string, size: number}} SiteFile */

const AT_ONCE = 3;
const RETRY_MS = 3000;
/** For a file of at most a quarter of a megabyte, which all the large ones are cut into. */
const PATIENCE_MS = 60_000;

/** Browsers offer a cache only on a secure address. `service-worker.js` reads this one. */
const openCache = async () => caches.open(`space-dominoes ${new URL(".", document.baseURI).pathname}`);

/** @param {SiteFile} file */
const keyOf = ({ hash }) => `kept/${encodeURIComponent(hash)}`;

/** One download, and how far it has come. Its "change" event says when to look again. */
export class Download extends EventTarget {
  done = 0;
  stalled = false;
  /** False once a file could not be kept. */
  kept = true;

  /** @param {SiteFile[]} files @param {number} [attempts] For each file. */
  constructor(files, attempts = Infinity) {
    super();
    this.files = files;
    this.attempts = attempts;
    this.total = files.reduce((sum, { size }) => sum + size, 0);
  }

  /** The files' contents, in order. */
  async run() {
    const cache = await openCache().catch(() => null);
    const contents = await Promise.all(this.files.map((file) => this.#kept(cache, file)));
    const missing = this.files.entries();
    const fetchMissing = async () => {
      for (const [index, file] of missing) contents[index] ??= await this.#fetched(cache, file);
    };
    await Promise.all(Array.from({ length: AT_ONCE }, fetchMissing));
    return /** @type {Blob[]} */ (contents);
  }

  /** @param {Cache | null} cache @param {SiteFile} file */
  async #kept(cache, file) {
    const content = await cache
      ?.match(keyOf(file))
      .then((answer) => answer?.blob())
      .catch(() => undefined);
    return content?.size === file.size ? this.#arrived(content) : undefined;
  }

  /** @param {Cache | null} cache @param {SiteFile} file */
  async #fetched(cache, file) {
    for (let attempt = 1; ; attempt++) {
      // Another download, in this tab or another, may have brought it meanwhile.
      const brought = await this.#kept(cache, file);
      if (brought) return brought;
      try {
        const signal = AbortSignal.timeout(PATIENCE_MS * Math.ceil(file.size / 2 ** 18 + 0.01));
        const cached = attempt === 1 ? "no-cache" : "reload";
        // The service worker leaves a request with a hash alone, so an old version can fetch a new one.
        const answer = await fetch(file.path, { integrity: `sha256-${file.hash}`, cache: cached, signal });
        const content = await answer.blob();
        const stored = cache?.put(keyOf(file), new Response(content));
        await (stored ?? Promise.reject()).catch(() => (this.kept = false));
        this.stalled = false;
        return this.#arrived(content);
      } catch (error) {
        this.stalled = true;
        this.dispatchEvent(new Event("change"));
        if (attempt >= this.attempts) throw error;
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
      }
    }
  }

  /** @param {Blob} content */
  #arrived(content) {
    this.done += content.size;
    this.dispatchEvent(new Event("change"));
    return content;
  }
}
