export * from "../device/store.js";
