// Handing text to the person as a file.
import { confirmDialog } from "./dialog.js";
import { h } from "./dom.js";
import { say } from "./words.js";

/** A download would leave an installed iPhone app on a screen with no way back. A computer's share sheet cannot save. */
const prefersSharing = () => Object(navigator).standalone || matchMedia("(pointer: coarse)").matches;

/**
 * False if the file still has to be downloaded.
 * @param {File} file
 */
async function share(file) {
  if (!prefersSharing() || !navigator.canShare?.({ files: [file] })) return false;
  // A browser shares only just after a tap, and a large file takes longer than that to make.
  const late = navigator.userActivation?.isActive === false;
  if (late && !(await confirmDialog(say("app.file_ready"), file.name, say("app.file_save")))) return true;
  return navigator.share({ files: [file] }).then(
    () => true,
    (error) => error.name === "AbortError",
  );
}

/**
 * @param {string} filename
 * @param {string} text
 * @param {string} [type]
 */
export async function download(filename, text, type = "text/plain") {
  const file = new File([text], filename, { type });
  if (await share(file)) return;
  const href = URL.createObjectURL(file);
  h("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
