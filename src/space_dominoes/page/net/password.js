// A club's server may want a password from whoever opens a table or a tournament. It is asked for once.
import { h } from "../core/dom.js";
import { loadWords } from "../core/load.js";
import { store } from "../core/store.js";
import { say, sayError } from "../core/words.js";
import { failedWith } from "../transport/transport.js";
import { openDialog } from "../widgets/dialog.js";
import { field } from "../widgets/forms.js";

const saved = store("password", "");

/** Empty if the person gives none. @param {unknown} refusal @returns {Promise<string>} */
async function askForPassword(refusal) {
  await loadWords("server", "net");
  const input = h("input", { type: "password", required: true, autofocus: true, autocomplete: "current-password" });
  const dialog = openDialog(
    say("net.password"),
    h("p", { role: "alert" }, sayError(refusal)),
    h(
      "form",
      { class: "stack", method: "dialog" },
      field(say("net.password"), input),
      h("button", { class: "button primary", value: "yes" }, say("net.password_go")),
    ),
  );
  await new Promise((closed) => dialog.addEventListener("close", closed));
  return dialog.returnValue === "yes" ? input.value : "";
}

/** @template T @param {(given: {password?: string}) => Promise<T>} send */
export async function withPassword(send) {
  for (let password = saved.read(); ;) {
    try {
      const answer = await send(password ? { password } : {});
      saved.update(() => password);
      return answer;
    } catch (error) {
      password = failedWith(error, "password_needed", "wrong_password") ? await askForPassword(error) : "";
      if (!password) throw error;
    }
  }
}
