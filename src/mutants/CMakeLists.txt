judge_library(mutants PUBLIC judge_base)
