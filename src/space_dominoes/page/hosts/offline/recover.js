// Opens the page again when one of its own files did not arrive, as soon as all of them can be had. A browser never
// asks twice for a module that failed. `./site` puts this inside `index.html`, so that it cannot itself be missing.

/**
 * What to say meanwhile, by language. `./site` fills it in.
 * @type {Record<string, string>}
 */
const NOTES = {};
/**
 * The size of each of the page's files, which it fills in too.
 * @type {Record<string, number>}
 */
const SIZES = {};

const RETRY_MS = 3000;
const PATIENCE_MS = 30_000;
const CALM_AFTER_MS = 60_000;
const SITE = new URL(".", location.href).href;
const RELOADS = `space-dominoes.reloads ${SITE}`;
let recovering = false;

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/**
 * An address with a query is a download for the offline copy, which looks after itself.
 * @param {string} path
 */
const isPageFile = (path) => /^(static|words|data)\/[^?]*$/.test(path);

/**
 * Brings the browser's own copy of a file up to date.
 * @param {string} path
 */
async function refresh(path) {
  const answer = await fetch(path, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) });
  const isLoginPage = answer.headers.get("Content-Type")?.includes("html");
  if (!answer.ok || isLoginPage) throw new Error(`${path} did not arrive`);
  return answer.blob();
}

/** @param {Set<string>} arrived Those of earlier tries, by hash. */
async function refreshPageFiles(arrived) {
  /** @type {{path: string, hash: string}[]} */
  const files = JSON.parse(await (await refresh("files.json")).text());
  const queue = files.filter(({ path, hash }) => isPageFile(path) && !arrived.has(hash));
  const work = async () => {
    for (let file = queue.pop(); file; file = queue.pop()) {
      await refresh(file.path);
      arrived.add(file.hash);
    }
  };
  const outcomes = await Promise.allSettled(Array.from({ length: 6 }, work));
  return outcomes.every(({ status }) => status === "fulfilled");
}

/** The styles and the words may be among the missing files. */
function showNote() {
  const note = document.createElement("p");
  const chosen = document.querySelector("#top *") ? document.documentElement.lang : navigator.language.split("-")[0];
  note.textContent = NOTES[chosen] ?? NOTES.en;
  note.setAttribute("role", "status");
  note.style.cssText = `position: fixed; inset: 0 0 auto; z-index: 99; margin: 0; padding: 8px 16px; min-height: 32px;
    background: #23285c; color: #fff; font: 14px/1.3 system-ui, sans-serif; text-align: center; pointer-events: none`;
  document.body.append(note);
}

/* eslint-disable no-restricted-globals -- the modules that own storage may be among the missing files */
/** Each reload in a row waits longer, in case reloading does not help. */
async function holdBack() {
  const [count, at] = JSON.parse(sessionStorage.getItem(RELOADS) ?? "[0, 0]");
  const inARow = Date.now() - at < CALM_AFTER_MS ? count : 0;
  await pause(1000 * inARow ** 2);
  sessionStorage.setItem(RELOADS, JSON.stringify([inARow + 1, Date.now()]));
}

/* eslint-enable no-restricted-globals */

/** A service worker that lacks files would mix its own version with the latest. */
async function dropServiceWorker() {
  const registration = await navigator.serviceWorker.getRegistration();
  if (registration?.scope === SITE) await registration.unregister();
}

async function recover() {
  if (recovering) return;
  recovering = true;
  const arrived = new Set();
  for (let failures = 0; !(await refreshPageFiles(arrived).catch(() => false)); failures++) {
    if (!failures) showNote();
    await pause(RETRY_MS);
  }
  await holdBack().catch(() => pause(RETRY_MS));
  await dropServiceWorker().catch(() => {});
  location.reload();
}

/**
 * Failures are read from the browser's timings, so no code that loads a file has to report them.
 * @param {PerformanceEntry} entry
 */
async function checkArrival(entry) {
  const { name, responseStatus, decodedBodySize: size } = /** @type {PerformanceResourceTiming} */ (entry);
  const path = name.replace(SITE, "");
  if (!isPageFile(path)) return;
  if (responseStatus === 0 || responseStatus >= 400) return recover();
  if (!size || size === SIZES[path]) return;
  // It was cut short, unless the host always sends it like that.
  const again = await refresh(path).catch(() => null);
  if (again?.size !== size) recover();
}

new PerformanceObserver((list) => list.getEntries().forEach(checkArrival)).observe({ type: "resource" });
// Safari's timings give no status.
addEventListener(
  "error",
  ({ target }) => target instanceof Element && target.matches("script, link") && recover(),
  true,
);
addEventListener("files-missing", recover);
