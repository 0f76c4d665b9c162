judge_library(audit PUBLIC judge_stress PRIVATE judge_mutants)
