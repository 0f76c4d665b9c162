find_library(CSV_LIBRARY csv REQUIRED)
find_library(GIT2_LIBRARY git2 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(SQLite3 REQUIRED)

judge_library(classroom
  PUBLIC judge_authoring
  PRIVATE "${CSV_LIBRARY}" "${GIT2_LIBRARY}" nlohmann_json::nlohmann_json SQLiteCpp
          SQLite::SQLite3)
