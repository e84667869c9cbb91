// For scripts/lint-javascript.
const { configs } = require("@eslint/js");

module.exports = [
  configs.recommended,
  // TypeScript knows the globals, also those that the page's scripts share.
  { rules: { "no-undef": "off", "prefer-const": "error", eqeqeq: "error" } },
  { files: ["tests/**"], languageOptions: { sourceType: "commonjs" } },
  {
    files: ["src/**"],
    languageOptions: { sourceType: "script" },
    rules: {
      "no-unused-vars": ["error", { vars: "local" }],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
];
