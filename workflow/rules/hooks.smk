# What happens as a run starts and ends.

import time
from pathlib import Path

from filelock import FileLock, Timeout

from pathmark.workflow.summary import describe_plan

STARTED = time.time()
RUN_LOCK = FileLock(".snakemake/pathmark.lock", blocking=False, thread_local=False)


def start_run():
    # Snakemake's own lock outlives a killed run. The system frees this one.
    try:
        RUN_LOCK.acquire()
    except Timeout:
        raise SystemExit("pathmark: another run is using this folder.") from None
    stop_local_polling()
    if read_plan.cache_info().currsize:  # otherwise the plan's own job is about to say this
        logger.warning(describe_plan(read_json(PLAN), LEFT_OUT))


def stop_local_polling():
    """Drop Snakemake's default limit of 100 jobs a second, which no option turns off.

    Under a limit, every finished job adds a timer that wakes the scheduler each second from then
    on, so the cost of a job grows with the number before it.
    """
    limit = workflow.scheduler.job_rate_limiter
    if limit and (limit.max_jobs, limit.timespan) == (100, 1) and not workflow.non_local_exec:
        workflow.scheduler.job_rate_limiter = None


def point_to_results():
    page = Path("results/report.html")
    fresh = page.exists() and page.stat().st_mtime > STARTED
    logger.warning(f"Done. Open {page}." if fresh else "Done. See results/.")
