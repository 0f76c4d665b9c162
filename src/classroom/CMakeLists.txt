judge_library(classroom PUBLIC judge_engine)
