"""How far a run is, from Snakemake's events."""

import re
import time
from collections.abc import Callable
from logging import LogRecord

from snakemake_interface_logger_plugins.common import LogEvent

CHECKPOINT = "plan"
# Too few jobs or seconds give a wild estimate.
_ENOUGH_JOBS, _ENOUGH_SECONDS = 5, 5.0
_BAR_WIDTH = 20


class Progress:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.started = False
        self.checking = False
        """Until the checkpoint has run, most of the jobs are unknown."""
        self._clock = clock
        self._checked = False
        self._done = self._total = self._failed = 0
        self._running: dict[int, str] = {}
        self._origin = clock(), 0

    def update(self, record: LogRecord) -> None:
        fields = record.__dict__
        match fields.get("event"):
            case LogEvent.RUN_INFO if "stats" in fields:
                self.checking = CHECKPOINT in fields["stats"]
                self._total = 0 if self.checking else fields["stats"].get("total", 0)
            case LogEvent.JOB_STARTED if not self.started or (self.checking and self._checked):
                self.started, self.checking = True, self.checking and not self._checked
                self._origin = self._clock(), self._done
            case LogEvent.JOB_INFO:
                self._running[fields["jobid"]] = fields["rule_name"]
            case LogEvent.JOB_FINISHED:
                self._running.pop(fields["job_id"], None)
                self._checked |= bool(re.search(rf"\(Rule: {CHECKPOINT}\)", record.getMessage()))
            case LogEvent.JOB_ERROR:
                # The executor and the scheduler both report a failure.
                self._failed += self._running.pop(fields["jobid"], None) is not None
            case LogEvent.PROGRESS:
                self._done = fields["done"]
                self._total = 0 if self.checking else fields["total"]

    @property
    def complete(self) -> bool:
        return 0 < self._total <= self._done

    @property
    def planning(self) -> bool:
        return CHECKPOINT in self._running.values()

    def describe(self, bar: bool) -> str:
        if self._total:
            parts = [f"{self._done:,} of {self._total:,} jobs", self._time_left()]
            filled = _BAR_WIDTH * self._done // self._total
            gauge = f"[{'#' * filled:-<{_BAR_WIDTH}}] " if bar else ""
            start = f"{gauge}{100 * self._done // self._total}%  "
        else:
            parts, start = ["Checking the inputs" if self.checking else "Starting the jobs"], ""
        parts.append(f"{self._failed:,} failed" if self._failed else "")
        running = ", ".join(dict.fromkeys(self._running.values()))
        return start + ", ".join(filter(None, parts)) + (f"  ({running})" if running else "")

    def _time_left(self) -> str:
        seconds, jobs = self._clock() - self._origin[0], self._done - self._origin[1]
        if self.complete or jobs < _ENOUGH_JOBS or seconds < _ENOUGH_SECONDS:
            return ""
        left = seconds / jobs * (self._total - self._done)
        hours, minutes = divmod(round(left / 60), 60)
        if left < 60:
            return "under a minute left"
        return f"about {hours} h {minutes} min left" if hours else f"about {minutes} min left"
