pkg_check_modules(pugixml REQUIRED IMPORTED_TARGET pugixml)

judge_library(package PUBLIC judge_course PRIVATE PkgConfig::pugixml)
