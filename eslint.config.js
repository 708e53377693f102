import js from "@eslint/js";
import globals from "globals";
import { EXEMPT } from "./tests/js/exempt.js";

const IN_NODE = ["*.js", "tests/js/**"];

export default [
  { ignores: [...EXEMPT, "**/.*/", "**/build/", "**/dist/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-eval": "error" } },
  { ignores: IN_NODE, languageOptions: { globals: globals.browser } },
  { files: IN_NODE, languageOptions: { globals: globals.node } },
];
