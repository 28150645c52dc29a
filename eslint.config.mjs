import js from "@eslint/js";

export default [
  { ignores: ["build"] },
  js.configs.recommended,
  // The page's scripts share one scope, and tsc checks their names. The tests use those names too.
  { rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }], eqeqeq: "error" } },
  { files: ["cli/**/*.js"], languageOptions: { sourceType: "script" } },
  // Duktape runs these scripts, and has only ES5.
  {
    files: ["cli/chart/page/*.js"],
    ignores: ["**/page.js"],
    languageOptions: { ecmaVersion: 5 },
  },
];
