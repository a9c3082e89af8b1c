// A table's line sends only what has changed in its view.

/**
 * @param {any} view
 * @param {{set?: object, add?: Record<string, unknown[]>}} change
 * @returns {import("../../generated/view.js").View}
 */
export function changed(view, { set, add = {} }) {
  const next = { ...view, ...set };
  for (const [field, items] of Object.entries(add)) next[field] = [...next[field], ...items];
  return next;
}
