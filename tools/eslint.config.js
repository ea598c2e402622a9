// ESLint's settings. make lint runs it from the top of the repository.
import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const writesHTML = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default defineConfig(
  globalIgnores(["internal/web/generated"]),
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "max-len": ["error", { code: 120 }], // Prettier leaves comments and strings as they are
      "prefer-const": "error",
    },
  },
  { files: ["examples/*"], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ["**/*.ts"], extends: [typescript.configs.recommended] },
  {
    files: ["internal/web/src/**/*.ts"],
    ignores: ["**/*.test.ts"],
    rules: {
      "@typescript-eslint/ban-ts-comment": ["error", { "ts-expect-error": true }],
      "@typescript-eslint/no-non-null-assertion": "error",
      "no-restricted-properties": [
        "error",
        ...writesHTML.map((property) => ({ property, message: "Set text as text." })),
      ],
    },
  },
);
