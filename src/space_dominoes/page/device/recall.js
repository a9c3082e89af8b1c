// The table that this tab showed last, so that a reload shows it at once, while Python starts again.

const KEY = "space-dominoes.shown";

/** @returns {{path?: string, views?: Record<string, Record<string, any>>}} */
function read() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

let shown = read();

/** @param {string} path @param {string} viewer */
export const recall = (path, viewer) => (shown.path === path ? structuredClone(shown.views?.[viewer]) : undefined);

/** @param {string} path @param {string} viewer @param {{set?: object, add?: Record<string, unknown[]>}} change */
export function remember(path, viewer, change) {
  const { set, add } = structuredClone(change);
  if (!set && !add) return;
  const view = { ...recall(path, viewer), ...set };
  for (const field in add) view[field] = [...view[field], ...add[field]];
  // On a shared device, the other seats' views are now out of date.
  shown = { path, views: { [viewer]: view } };
  try {
    sessionStorage.setItem(KEY, JSON.stringify(shown));
  } catch {
    // Then a reload only takes a moment longer.
  }
}
