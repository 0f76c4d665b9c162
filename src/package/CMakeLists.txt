judge_library(package PUBLIC judge_base)
judge_embed(judge_package languages languages.yaml)
