from typing import Any


def solve(left: Any, right: Any) -> dict[str, Any]:
    return {"output": left + right}
