export * from "../device/log.js";
