export * from "../device/tables.js";
