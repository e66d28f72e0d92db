import js from "@eslint/js";
import globals from "globals";

/** Imports point down: screens, components, lib. */
function below(folder, ...above) {
  const patterns = above.map((name) => `**/${name}/**`);
  return { files: [`**/static/${folder}/**`], rules: { "no-restricted-imports": ["error", { patterns }] } };
}

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
      // Users' text stays text, and money stays exact.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML", "toFixed", "parseFloat"].map((property) => ({ property })),
        // Newer than the browsers that docs/browser.md names.
        { object: "Response", property: "json" },
        { object: "AbortSignal", property: "any" },
        { object: "URL", property: "canParse" },
        { object: "URL", property: "parse" },
        ...["checkVisibility", "newState", "showPopover"].map((property) => ({ property })),
      ],
      "no-restricted-globals": ["error", "parseFloat"],
    },
  },
  below("lib", "components", "screens"),
  below("components", "screens"),
];
