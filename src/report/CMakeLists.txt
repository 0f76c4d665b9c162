find_package(nlohmann_json REQUIRED)

judge_library(report PUBLIC judge_classroom nlohmann_json::nlohmann_json)
