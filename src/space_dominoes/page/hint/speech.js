// The coach's advice in words.
import { say } from "../core/words.js";

/** @param {import("../past/requests.js").Reason[]} reasons */
export const sayReasons = (reasons) => reasons.map(({ code, params }) => say(code, params)).join(" ");
