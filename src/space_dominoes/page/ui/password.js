// Asking for a server's password.
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { field } from "./forms.js";
import { loadWords } from "./load.js";
import { say, sayError } from "./words.js";

/** Empty if the person gives none. @param {unknown} refusal @returns {Promise<string>} */
export async function askForPassword(refusal) {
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
