find_package(CLI11 REQUIRED)

add_executable(judge)
judge_sources(judge "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(judge PRIVATE judge_serve CLI11::CLI11)
# CLI11 is slow to compile and is run once.
set_source_files_properties(command_line.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0)
