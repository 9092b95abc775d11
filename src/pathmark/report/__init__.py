"""One self-contained page, from the result tables and figures."""
