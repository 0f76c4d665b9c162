find_package(Boost CONFIG REQUIRED COMPONENTS filesystem)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)

judge_library(sandbox EXCLUDE ^supervisor/
  PUBLIC judge_base PRIVATE Boost::filesystem PkgConfig::seccomp)
set_source_files_properties(trusted_process.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Static and without AddressSanitizer, because every program's peak memory starts from its size.
file(GLOB supervisor_sources CONFIGURE_DEPENDS supervisor/*.cpp)
add_executable(judge-supervisor ${supervisor_sources})
target_include_directories(judge-supervisor PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_options(judge-supervisor PRIVATE -static -Wl,--gc-sections)
if(JUDGE_SANITIZE)
  target_compile_options(judge-supervisor PRIVATE
    -fsanitize=undefined -fsanitize-undefined-trap-on-error -D_GLIBCXX_ASSERTIONS)
endif()
add_dependencies(judge_sandbox judge-supervisor)
