find_library(CSV_LIBRARY csv REQUIRED)
find_package(nlohmann_json REQUIRED)

judge_library(classroom
  PUBLIC judge_authoring
  PRIVATE "${CSV_LIBRARY}" nlohmann_json::nlohmann_json)
