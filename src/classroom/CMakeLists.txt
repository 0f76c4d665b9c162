judge_library(classroom PUBLIC judge_authoring)

find_library(CSV_LIBRARY csv REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
target_link_libraries(judge_classroom PRIVATE "${CSV_LIBRARY}" PkgConfig::utf8proc)
