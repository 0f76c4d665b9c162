find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(judge ${sources})
target_link_libraries(judge PRIVATE judge_export CLI11::CLI11)
target_compile_definitions(judge PRIVATE JUDGE_VERSION="${PROJECT_VERSION}")
# CLI11 is slow to compile and is run once.
set_source_files_properties(command_line.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0)
