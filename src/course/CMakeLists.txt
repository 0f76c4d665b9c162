find_library(CCTZ_LIBRARY cctz REQUIRED)

judge_library(course PUBLIC judge_language PRIVATE "${CCTZ_LIBRARY}")
