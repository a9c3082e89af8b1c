export * from "../device/siblings.js";
