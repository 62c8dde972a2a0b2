// The command lines of the programs that several benchmarks start. Each call makes a new profile.
import { copyFileSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";

const newFolder = () => mkdtempSync(`${process.argv[3]}/program-`);

export function calc() {
  const profile = newFolder();
  mkdirSync(`${profile}/user`);
  copyFileSync("tests/fixtures/office.xcu", `${profile}/user/registrymodifications.xcu`);
  return ["soffice", `-env:UserInstallation=file://${profile}`, "--norestore", "--calc"];
}

/** The page has a table of 1,000 rows. Each row's button turns the status line on or off. */
export function chromiumWithTable() {
  const folder = newFolder();
  const line = (_, index) =>
    `<tr><td>Row ${index}<td><input aria-label="Note ${index}"><td><button>Delete ${index}</button>`;
  writeFileSync(
    `${folder}/table.html`,
    `<title>Table</title><p id="mode">Off</p>` +
      `<table onclick="mode.textContent = mode.textContent == 'On' ? 'Off' : 'On'">` +
      `${Array.from({ length: 1000 }, line).join("")}</table>`,
  );
  return [
    "chromium", `--user-data-dir=${folder}/profile`, "--no-first-run", "--no-sandbox", "--disable-gpu",
    "--disable-background-networking", "--disable-component-update", "--test-type",
    "--host-resolver-rules=MAP * ~NOTFOUND", `file://${folder}/table.html`,
  ];
}
