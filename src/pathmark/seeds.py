"""Digests and seeds that depend on identity alone."""

import hashlib
import json
from typing import Any


def digest(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


def job_seed(seed: int, *identity: Any) -> int:
    """A 31-bit seed for the job with this identity. `3` and `"3"` are the same identity."""
    return int(digest(seed, *map(str, identity)), 16) % 2**31
