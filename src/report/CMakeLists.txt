find_package(nlohmann_json REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

judge_library(report PUBLIC judge_classroom nlohmann_json::nlohmann_json PRIVATE "${CSV_LIBRARY}")
