find_package(SQLiteCpp REQUIRED)
find_package(SQLite3 REQUIRED)

judge_library(engine
  PUBLIC judge_package judge_checker
  PRIVATE SQLiteCpp SQLite::SQLite3)
# Results are remembered per build of judge, which the build id names.
target_link_options(judge_engine INTERFACE -Wl,--build-id)
judge_embed(judge_engine faults diagnose/faults.yaml)
judge_embed(judge_engine watch_c diagnose/watch/watch.c)
judge_embed(judge_engine watch_java diagnose/watch/Watch.java)
judge_embed(judge_engine watch_python diagnose/watch/watch.py)
judge_embed(judge_engine watch_scanf diagnose/watch/scanf.c)
