// A club's server may want a password from whoever opens a table or a tournament. It is asked for once.
import { serverPassword } from "../device/entries.js";
import { failedWith } from "./transport.js";

/** @template T @param {(given: {password?: string}) => Promise<T>} send */
export async function withPassword(send) {
  for (let password = serverPassword.read(); ;) {
    try {
      const answer = await send(password ? { password } : {});
      serverPassword.update(() => password);
      return answer;
    } catch (error) {
      if (!failedWith(error, "password_needed", "wrong_password")) throw error;
      password = await (await import("../ui/password.js")).askForPassword(error);
      if (!password) throw error;
    }
  }
}
