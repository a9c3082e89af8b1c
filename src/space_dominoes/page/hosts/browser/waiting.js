// Says what a person is waiting for, and how far it has come.
import { fill, h } from "../../ui/dom.js";
import { loadStyles, loadWords } from "../../ui/load.js";
import { language, say } from "../../ui/words.js";
import { python } from "./python.js";

/** A shorter wait is better left unmentioned. */
const NOTICED_MS = 350;

const text = h("p", { id: "python-wait" });
const bar = h("progress", { "aria-labelledby": "python-wait" });
const note = h("aside", { class: "python-wait", popover: "manual", "aria-labelledby": "python-wait" }, text, bar);
const dressed = Promise.all([loadWords("local"), loadStyles("hosts/browser/local.css")]);
let waiting = 0;
let timer = 0;

/** @param {number} bytes */
const megabytes = (bytes) =>
  (bytes / 1e6).toLocaleString(language(), { minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** The engine is fetched only when a bot, a hint or a review needs it. */
const wanted = () => (waiting > 0 && !python.ready && python.usable) || python.downloads.has("engine");

function draw() {
  if (!wanted()) return note.remove();
  const [name, download] = [...python.downloads][0] ?? [];
  if (download) {
    const key = download.trouble ?? (name === "engine" ? "downloading_engine" : "downloading");
    fill(text, say(`local.${key}`, { done: megabytes(download.done), total: megabytes(download.total) }));
    bar.value = download.done / download.total;
  } else {
    fill(text, say(python.stalled ? "local.incomplete" : "local.starting"));
    bar.removeAttribute("value");
  }
  if (note.isConnected) return;
  document.body.append(note);
  note.showPopover?.(); // only the top layer is seen above an open dialog
}

function update() {
  if (note.isConnected) return draw();
  if (timer || !wanted()) return;
  timer = window.setTimeout(() => dressed.then(draw, () => {}).finally(() => (timer = 0)), NOTICED_MS);
}

/**
 * @template T
 * @param {Promise<T>} answer
 */
export async function whileWaiting(answer) {
  waiting++;
  update();
  try {
    return await answer;
  } finally {
    waiting--;
    update();
  }
}

python.addEventListener("change", update);
