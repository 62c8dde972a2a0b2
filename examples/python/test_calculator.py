"""Run this file with pytest. The fixture `desktop` gives each test a private desktop."""

import pytest

from deskhand import Desktop, expect


@pytest.mark.parametrize("keys, result", [("6*7=", "42"), ("9-4=", "5")])
def test_arithmetic(desktop: Desktop, keys: str, result: str) -> None:
    calculator = desktop.open("galculator")
    calculator.type(keys)
    expect(calculator.locator("edit:")).to_have_text(result)
