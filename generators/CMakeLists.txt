judge_library(generators PUBLIC judge_base)
