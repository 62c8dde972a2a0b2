import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, URL } from "node:url";

import { CancelledError, Desktop, errors, expect } from "deskhand";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "deskhand-node-"));
process.env.DESKHAND_STATE = join(scratch, "state");
after(() => rmSync(scratch, { recursive: true }));

/** Opens the form on a private desktop. Its own log is the proof of an action. */
async function openForm(context) {
  const desktop = await Desktop.start({ private: true });
  context.after(() => desktop.close());
  const file = join(scratch, desktop.name);
  const args = [join(root, "tests/fixtures/gtk3.py"), file];
  const form = await desktop.open("/usr/bin/python3", args, { timeout: 120 });
  // The form logs its first page when it starts.
  const isAction = (line) => line && line !== "page 0";
  const log = () => readFileSync(file, "utf8").split("\n").filter(isAction);
  return { desktop, form, log };
}

test("actions reach the program in order, and results are JSON and text", async (context) => {
  const { form, log } = await openForm(context);
  const [counted] = await Promise.all([form.click("Count"), form.click("Delete", { in: "Bob" })]);
  assert.equal(counted.effect, "changed");
  assert.deepEqual(log(), ["clicked Count", "clicked Delete", "deleted Bob"]);
  await form.locator("Name").fill('Spaß "x"');
  assert.ok(log().includes('name Spaß "x"'));
  assert.equal(await form.locator("Name").text(), 'Spaß "x"');
  assert.match(String(await form.snapshot({ type: "Button" })), /\[Button\] "Count"/);
});

test("failures are errors of their code", async (context) => {
  const { form, log } = await openForm(context);
  await assert.rejects(form.click("Twin", { timeout: 0 }), (error) => {
    assert.equal(error.result.candidates.length, 2);
    return error instanceof errors.AmbiguousError && error.retrySafe;
  });
  await assert.rejects(form.click("Count", { timeuot: 1 }), errors.BadArgumentError);
  await assert.rejects(form.key("Tab", "Enter"), TypeError);
  await assert.rejects(form.wait(/Absent/), TypeError);
  assert.throws(() => expect(form.locator("Small")).toBeChecked({ checked: false }), TypeError);
  assert.equal(await form.is("Large", "checked"), false);
  await assert.rejects(form.locator("Count").click({ window: "Other" }), TypeError);
  assert.deepEqual(log(), []);
  await assert.rejects(Desktop.start({ private: true, size: "big" }), errors.BadArgumentError);
});

test("assertions wait, and fail with what was seen", async (context) => {
  const { form } = await openForm(context);
  const patient = { timeout: 120 };
  await Promise.all([expect(form.locator("Victim"), patient).toBeGone(), form.click("Remove")]);
  await form.fill("Name", "Ann Lee");
  const name = expect(form.locator("Name"), { timeout: 0.2 });
  await name.toHaveText("Ann Lee");
  await name.toContainText("Lee");
  const failure = { name: "AssertionError", message: /Ann Lee/ };
  await assert.rejects(name.toHaveText("Ann"), failure);
  await assert.rejects(name.toContainText("lee"), failure);
  await assert.rejects(name.toBeDisabled(), failure);
  await form.close();
  await expect(form, patient).toBeClosed();
});

test("one call can be cancelled", async (context) => {
  const { desktop, form, log } = await openForm(context);
  const controller = new AbortController();
  const steps = [
    { command: "click", window: "Fixture", target: "Count" },
    { command: "wait", seconds: 3600 },
  ];
  const running = desktop.batch(steps, { signal: controller.signal });
  while (log().length === 0) await sleep(20);
  controller.abort();
  await assert.rejects(running, (error) => error instanceof CancelledError && !error.retrySafe);
  await assert.rejects(form.click("Count", { signal: controller.signal }), CancelledError);
  await form.click("Nothing");
  assert.deepEqual(log(), ["clicked Count", "clicked Nothing"]);
  await desktop.close();
  await assert.rejects(desktop.windows(), /closed/);
});

test("the example prints the product, and a script that forgets close still ends", () => {
  const example = join(root, "examples/node/multiply.mjs");
  const source = readFileSync(example, "utf8").replace(/.*\n/, "");
  assert.ok(readFileSync(join(root, "docs/guides/node.md"), "utf8").includes(source));
  mkdirSync(join(scratch, "node_modules"));
  symlinkSync(join(root, "bindings/node"), join(scratch, "node_modules/deskhand"));
  copyFileSync(example, join(scratch, "multiply.mjs"));
  const node = (...args) => execFileSync("node", args, { cwd: scratch, encoding: "utf8" });
  assert.equal(node("multiply.mjs"), "42\n");
  node("-e", 'import("deskhand").then((it) => it.Desktop.start()).then((it) => it.version())');
});

test("the launcher passes on the streams and the exit code", () => {
  const launcher = join(root, "bindings/node/dist/launcher.js");
  const input = '{"jsonrpc":"2.0","id":1,"method":"ping"}\n';
  assert.match(String(execFileSync("node", [launcher, "mcp"], { input })), /"result":\{\}/);
  assert.equal(spawnSync("node", [launcher, "absent"]).status, 1);
  const missing = spawnSync(process.execPath, [launcher], { env: {} });
  assert.match(String(missing.stderr), /@deskhand\/linux-.*--omit=optional/);
});
