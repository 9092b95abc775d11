"""The frame around every script: a log, its CPU time, and errors that read well."""

import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

from pathmark.errors import InputError


@contextmanager
def logged(snakemake: Any) -> Iterator[None]:
    try:
        with (
            Path(snakemake.log[0]).open("w", encoding="utf-8") as log,
            redirect_stdout(log),
            redirect_stderr(log),
        ):
            try:
                yield
            except InputError as error:
                print(error)
                raise
            except Exception:
                traceback.print_exc(file=log)
                raise
            print(cpu_line(snakemake.rule))
    except (InputError, OSError) as error:
        sys.exit(f"pathmark: {error}")


def cpu_line(rule: str) -> str:
    """The last line of a job's log."""
    return f"rule {rule}: {time.process_time():.3f} CPU seconds"
