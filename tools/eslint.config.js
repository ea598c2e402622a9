// ESLint's settings. make lint runs it from the top of the repository.
import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

export default defineConfig(
  globalIgnores(["internal/web/generated"]),
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "max-len": ["error", { code: 120 }], // Prettier leaves comments and strings as they are
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Set text as text.",
        })),
      ],
    },
  },
  {
    files: ["examples/*", "internal/web/{testing,simulation}/*", "**/*.test.js"],
    languageOptions: { globals: globals.nodeBuiltin },
  },
);
