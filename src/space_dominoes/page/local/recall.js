export * from "../device/recall.js";
