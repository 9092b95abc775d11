"""The lines that a person reads before a run."""

from collections.abc import Iterable
from typing import Any


def describe_plan(plan: dict[str, Any], left_out: Iterable[str]) -> str:
    lines = [*plan["notes"], *left_out, plan["ahead"]]
    return "\n".join(["pathmark checked the inputs:", *(f"  {line}" for line in lines)])
