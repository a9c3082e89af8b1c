// JSON that has been through mail, chat or a word processor, which wrap its lines, curl its quotes and add words around it.

const STRING_OR_REST = /"(?:\\[^]|[^"\\])*"|[^"]+/g;

/** With no space and only ASCII, so that a line break anywhere in it can only have been added. @param {unknown} data */
export const writeForMail = (data) =>
  JSON.stringify(data).replace(/[^!-~]/g, (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** The first release wrote names with their spaces, at which a line may have been wrapped. @param {string} json */
function mended(json) {
  const widths = new Set(
    json
      .split("\n")
      .slice(0, -1)
      .map((line) => [...line].length),
  );
  const gap = widths.size > 1 || json.split("\n").length === 2 ? " " : "";
  return json.replace(STRING_OR_REST, (part, at) => {
    if (part[0] !== '"') return part.replace(/\s/g, "").replace(/[–−]/g, "-");
    const isName = /"name"\s*:\s*$/.test(json.slice(Math.max(0, at - 12), at)) && !part.includes("\\u");
    return isName
      ? part.replace(/ ?\n/g, (found) => (found.length > 1 ? " " : gap))
      : part.replace(/\s/g, "").replace(/–/g, "-");
  });
}

/** The one JSON object in a text; null if there is none, or more than one. @param {string} text */
export function readMailed(text) {
  let json = text.replace(/[\u00ad\u200b\u2060\ufeff]/g, "").replace(/\r\n?/g, "\n");
  json = json.replace(/^(?:> ?)+/gm, "");
  if (!json.includes('"format"')) json = json.replace(/[“”„]|«\s?|\s?»/g, '"');
  const start = json.search(/\{\s*"/);
  json = json.slice(start, json.lastIndexOf("}") + 1);
  return start < 0 ? null : (parsed(json) ?? parsed(mended(json)));
}
