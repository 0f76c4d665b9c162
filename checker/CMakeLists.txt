judge_library(checker PUBLIC judge_base)
judge_embed(judge_checker checker_header judge_checker.hpp)
