# One page with everything that the default target makes.


report: "../report/workflow.rst"


rule report:
    input:
        list(TARGETS),
        tables=report_tables(),
        plan=PLAN,
    output:
        "results/report.html",
    log:
        "results/logs/report.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        config=CONFIG.model_dump(),
        figures=report_figures(),
        left_out=list(LEFT_OUT),
        code=lambda wildcards: report_code(),
    script:
        "../../scripts/report.py"


TARGETS += ["results/report.html"]
