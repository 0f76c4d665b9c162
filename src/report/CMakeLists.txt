find_package(nlohmann_json REQUIRED)

judge_library(report PUBLIC judge_classroom nlohmann_json::nlohmann_json)

find_path(MUSTACHE_FOLDER kainjow/mustache.hpp REQUIRED)
target_include_directories(judge_report SYSTEM PRIVATE "${MUSTACHE_FOLDER}")

file(GLOB assets CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/html/assets"
  html/assets/[a-z]*)
foreach(asset ${assets})
  string(MAKE_C_IDENTIFIER "${asset}" function)
  judge_embed(judge_report ${function} "html/assets/${asset}")
endforeach()
