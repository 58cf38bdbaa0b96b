const js = require("@eslint/js");
const globals = require("globals");
const typescript = require("typescript-eslint");

module.exports = typescript.config(
  js.configs.recommended,
  { rules: { complexity: ["error", 15], eqeqeq: "error", "no-nested-ternary": "error" } },
  {
    // Tests run in Node, and hand functions to the browser.
    files: ["**/*.{js,cjs,mjs}"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: {
      parserOptions: {
        project: ["tsconfig.json", "tsconfig.node.json"],
        tsconfigRootDir: __dirname,
      },
    },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "A book's text must stay text; build nodes instead.",
        })),
      ],
    },
  },
);
