judge_library(package PUBLIC judge_base)
