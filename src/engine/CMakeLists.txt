judge_library(engine PUBLIC judge_package)
