// The coach's advice in words.
import { say } from "../../ui/words.js";

/** @param {import("../../history/requests.js").Reason[]} reasons */
export const sayReasons = (reasons) => reasons.map(({ code, params }) => say(code, params)).join(" ");
