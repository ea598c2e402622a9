// ESLint's settings. make lint runs it from the top of the repository.
import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const writesHTML = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

// TypeScript's types of the DOM have no versions. Safari 15.4, Chrome 105 or Firefox 110 lacks each of these.
const tooNew = [
  { object: "AbortSignal", property: "any" },
  { object: "AbortSignal", property: "timeout" },
  { object: "URL", property: "canParse" },
  { object: "URL", property: "parse" },
  ...["checkVisibility", "inert", "popover", "requestSubmit", "showPicker"].map((property) => ({ property })),
];
const onlyAsAttribute = "/^(role|translate|aria[A-Z].*)$/";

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
        ...tooNew.map((feature) => ({ ...feature, message: "The oldest supported browsers lack it." })),
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: [
            `MemberExpression[property.name=${onlyAsAttribute}]`,
            `CallExpression[callee.property.name="assign"] Property[key.name=${onlyAsAttribute}]`,
          ].join(),
          message: "Firefox 110 has this only as an attribute; use withAttributes.",
        },
      ],
    },
  },
);
