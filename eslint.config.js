import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", ".tools/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      // Names stay text only while nothing is ever parsed as HTML.
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "insertAdjacentHTML" }],
    },
  },
  {
    // One folder owns what the device stores.
    ignores: ["**/page/device/*"],
    rules: { "no-restricted-globals": ["error", "localStorage", "sessionStorage", "indexedDB"] },
  },
];
