// Has a calculator work out 6 times 7, on a private desktop.
import { Desktop, expect } from "deskhand";

const desktop = await Desktop.start({ private: true });
try {
  const calculator = await desktop.open("galculator");
  for (const key of "6*7=") await calculator.click(key);
  const display = calculator.locator("edit:");
  await expect(display).toHaveText("42");
  console.log(await display.text());
} finally {
  await desktop.close();
}
