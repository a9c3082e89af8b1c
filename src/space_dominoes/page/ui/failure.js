// Telling a person that something went wrong. The words for errors load only when there is one.
import { loadWords } from "./load.js";
import { toast } from "./notices.js";
import { sayError } from "./words.js";

/** @param {unknown} error */
export async function sayFailure(error) {
  if (!(error instanceof Object && "code" in error)) console.error(error);
  await loadWords("server", "rules").catch(() => {});
  return sayError(error);
}

/** @param {unknown} error */
export const report = async (error) => toast(await sayFailure(error), "bad");
