judge_library(stress PUBLIC judge_generate)
