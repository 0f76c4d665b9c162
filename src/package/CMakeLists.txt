find_library(CCTZ_LIBRARY cctz REQUIRED)
pkg_check_modules(pugixml REQUIRED IMPORTED_TARGET pugixml)

judge_library(package PUBLIC judge_base)
judge_embed(judge_package languages languages.yaml)
target_link_libraries(judge_package PRIVATE "${CCTZ_LIBRARY}" PkgConfig::pugixml)
