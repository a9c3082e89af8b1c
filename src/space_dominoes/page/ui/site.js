// `./site` builds these same files into a static site, on which the game runs in the browser itself.

/** Only the static site's page links to a manifest. */
export const ON_SITE = Boolean(document.querySelector('link[rel="manifest"]'));
