import js from "@eslint/js";
import typescript from "typescript-eslint";

const globals = { AbortController: "readonly", process: "readonly" };

export default [
  { ignores: ["dist", "src/generated"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  { languageOptions: { globals } },
];
