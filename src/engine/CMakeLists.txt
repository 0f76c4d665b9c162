find_package(SQLiteCpp REQUIRED)
find_package(SQLite3 REQUIRED)

judge_library(engine
  PUBLIC judge_package judge_checker
  PRIVATE SQLiteCpp SQLite::SQLite3)
# Results are remembered per build of judge, which the build id names.
target_link_options(judge_engine INTERFACE -Wl,--build-id)
