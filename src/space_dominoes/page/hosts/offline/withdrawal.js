// A site that has been taken down lets go of its address, or it would hide whatever is there now. Its games stay.
import { CACHE_NAME, fetchWhole } from "../browser/files.js";

/**
 * The status with which the host answers, if it works and sends something that is not ours.
 * @param {string} address
 * @param {string} mark What ours has in it.
 */
async function foreignAnswer(address, mark) {
  const { status, content } = await fetchWhole(address);
  return [200, 404, 410].includes(status) && !(await content.text()).includes(mark) ? status : null;
}

/** @param {ServiceWorkerRegistration} registration */
export async function letGoIfWithdrawn(registration) {
  const listing = await foreignAnswer("files.json", "data/bundles.json");
  if (!listing || !(await foreignAnswer("./?latest", "data-space-dominoes"))) return;
  await registration.unregister();
  // A host that has one answer for every address may only be under repair, so this visit goes on.
  if (listing === 200) return;
  await caches.delete(CACHE_NAME);
  await fetchWhole("./", "reload");
  location.reload();
}
