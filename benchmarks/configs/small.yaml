# DIOPTRA against the gene-level model on three small cohorts.
datasets:
  cptac:
    expression: data/cptac_colon/expression.tsv.gz
    samples: data/cptac_colon/samples.tsv
    scale: log
    tasks:
      subtype: {label: subtype}
  prostate:
    expression: data/prostate_singh/expression.tsv.gz
    samples: data/prostate_singh/samples.tsv
    scale: linear
    tasks:
      tissue: {label: label, reference: normal}
  dlbcl:
    expression: data/dlbcl_shipp/expression.tsv.gz
    samples: data/dlbcl_shipp/samples.tsv
    scale: linear
    tasks:
      lymphoma: {label: label, reference: FL}
gene_sets: data/gene_sets/KEGG_2021_Human.gmt
methods: [dioptra, genes]
analyses: []
cross_validation: {folds: 10, repeats: 1}
pathways_per_job: 400
