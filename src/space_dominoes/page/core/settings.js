export * from "../device/settings.js";
