# The R side of comparators.py: Rscript comparators.R gsva|curve FOLDER CPU_LIMIT
arguments <- commandArgs(trailingOnly = TRUE)
setwd(arguments[2])
limit <- as.numeric(arguments[3])

if (arguments[1] == "gsva") {
  suppressMessages(library(GSVA))
  genes <- readLines("genes")
  values <- matrix(readBin("values", "double", file.size("values") / 8), nrow = length(genes))
  dimnames(values) <- list(genes, seq_len(ncol(values)))
  sets <- strsplit(readLines("sets"), "\t")
  names(sets) <- seq_along(sets)
  score <- function() t(gsva(values, sets, kcdf = "Gaussian", verbose = FALSE))
} else {
  library(princurve)
  # The first two rows of each file are the start line.
  clouds <- lapply(Sys.glob("*.points"), function(file) as.matrix(read.table(file)))
  score <- function() sapply(clouds, function(x) {
    start <- x[1:2, , drop = FALSE]
    principal_curve(x[-(1:2), , drop = FALSE], start, thresh = 0.0005, maxit = 200)$lambda
  })
}

spent <- system.time(scores <- tryCatch({
  if (limit > 0) setTimeLimit(cpu = limit)
  score()
}, error = function(error) {
  if (!grepl("CPU time limit", conditionMessage(error))) stop(error)
}))
setTimeLimit()
writeLines(format(spent[["user.self"]] + spent[["sys.self"]]), "seconds")
if (is.null(scores)) quit(status = 3)
write.table(scores, "scores", row.names = FALSE, col.names = FALSE)
