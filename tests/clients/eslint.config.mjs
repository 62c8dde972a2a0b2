import js from "@eslint/js";

const globals = { console: "readonly", performance: "readonly", process: "readonly" };

export default [js.configs.recommended, { languageOptions: { globals } }];
