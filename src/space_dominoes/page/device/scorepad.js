// The scorekeeper's matches, the latest to be opened first. `screens/scorekeeper/scoring.js` describes one.
import { entry } from "./archive.js";

/** `draft` is a round that was half entered under the first release. */
export const scorepad = entry("scorekeeper", /** @type {{sheets: any[], draft?: any}} */ ({ sheets: [] }));
