// The page's folders, from the bottom up. A folder imports only from the rows above its own.
const LAYERS = [["device"], ["ui"], ["board", "hosts"], ["fair"], ["history"], ["table"], ["screens"]];
const PAGE = "src/space_dominoes/page";

/** @param {string[]} folders */
const within = (folders) => `^${PAGE}/(${folders.join("|")})/`;

export default {
  forbidden: [
    { name: "no-cycle-of-files", severity: "error", from: {}, to: { circular: true } },
    { name: "no-cycle-of-folders", severity: "error", scope: "folder", from: { path: `^${PAGE}/` }, to: { circular: true } },
    { name: "no-missing-file", severity: "error", from: {}, to: { couldNotResolve: true } },
    ...LAYERS.flatMap((row, index) =>
      row.map((folder) => ({
        name: `${folder}-imports-only-from-beneath`,
        severity: "error",
        from: { path: within([folder]) },
        to: { pathNot: within([folder, ...LAYERS.slice(0, index).flat()]) },
      })),
    ),
  ],
};
