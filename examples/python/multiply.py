"""Has a calculator work out 6 times 7, on a private desktop."""

import deskhand
from deskhand import expect

with deskhand.Desktop(private=True) as desktop:
    calculator = desktop.open("galculator")
    for key in "6*7=":
        calculator.click(key)
    display = calculator.locator("edit:")
    expect(display).to_have_text("42")
    print(display.text())
