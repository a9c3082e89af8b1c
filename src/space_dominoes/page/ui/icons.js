// Line icons on a 24 by 24 grid.
import { h, svg } from "./dom.js";

const PATHS = {
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l4 4L19 7",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M13 7a2 2 0 104 0 2 2 0 10-4 0M7 17a2 2 0 104 0 2 2 0 10-4 0",
  menu: "M4 6h16M4 12h16M4 18h16",
  robot: "M5 9h14v10H5zM12 9V5m-2.5 8.5v1m5-1v1M2 13v2m20-2v2",
  person: "M8 8a4 4 0 108 0 4 4 0 10-8 0M5 21a7 6 0 0114 0",
  smile: "M3 12a9 9 0 1018 0 9 9 0 10-18 0M8 14q4 5 8 0M9 9.5h.1M15 9.5h.1",
  list: "M9 6h11M9 12h11M9 18h11M4 6h.1M4 12h.1M4 18h.1",
  undo: "M9 14L4 9l5-5M4 9h10a6 6 0 010 12h-3",
  play: "M7 4l13 8-13 8z",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  download: "M12 4v11m-5-4l5 5 5-5M5 20h14",
  people: "M6 8a3 3 0 106 0 3 3 0 10-6 0M3 20a6 6 0 0112 0M16 5a3 3 0 010 6m2 4a6 6 0 013 5",
  bulb: "M9 18h6m-5 3h4M9 15a6 6 0 116 0z",
  book: "M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  star: "M12 3l2.7 5.8 6.3.8-4.6 4.4 1.2 6.2-5.6-3-5.6 3 1.2-6.2L3 9.6l6.3-.8z",
  trophy: "M7 4h10v5a5 5 0 01-10 0zM7 6H4q0 5 4 5M17 6h3q0 5-4 5M12 14v6m-4 0h8",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-6",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  screen: "M3 4h18v12H3zM12 16v4m-4 0h8",
  folder: "M3 6h6l2 3h10v10H3z",
  calendar: "M4 6h16v14H4zM4 11h16M8 3v4m8-4v4",
  flame: "M12 3c1 4 6 6 6 12a6 6 0 01-12 0c0-2 1-4 3-5 0 2 1 3 2 3 0-4-1-6 1-10z",
  eye: "M2 12q4-7 10-7t10 7q-4 7-10 7T2 12M9 12a3 3 0 106 0 3 3 0 10-6 0",
  hidden: "M2 10q4 6 10 6t10-6M5 13l-2 4m6-1l-1 4m7-4l1 4m3-7l2 4",
  compass: "M3 12a9 9 0 1018 0 9 9 0 10-18 0M16 8l-2 6-6 2 2-6z",
};

/** @param {keyof typeof PATHS} name */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: PATHS[name] }));

/** @param {keyof typeof PATHS} name @param {string} label @param {(event: Event) => void} onclick */
export const iconButton = (name, label, onclick) =>
  h("button", { class: "button quiet round", type: "button", title: label, "aria-label": label, onclick }, icon(name));
