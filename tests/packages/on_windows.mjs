// The main job on Windows: writes a note in Notepad through the library, and saves it.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

import { Desktop, expect } from "deskhand";

writeFileSync("note.txt", "");
const desktop = await Desktop.start();
const notepad = await desktop.open("notepad", ["note.txt"], { timeout: 120 });
const page = notepad.locator("edit:");
await page.fill("6 times 7");
await page.key(["Ctrl+End"]);
await page.type(" is 42");
await expect(page).toHaveText("6 times 7 is 42");
await notepad.key("Ctrl+S");
for (let tries = 0; tries < 600 && !readFileSync("note.txt").length; ++tries) await sleep(100);
assert.match(readFileSync("note.txt", "utf8"), /6 times 7 is 42/);
await notepad.quit();
await desktop.close();
