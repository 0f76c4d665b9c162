# What every target of ours but the supervisor is built with.
add_library(judge_options INTERFACE)
target_include_directories(judge_options INTERFACE
  "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}")
if(JUDGE_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  target_compile_options(judge_options INTERFACE ${sanitizers})
  target_link_options(judge_options INTERFACE ${sanitizers})
endif()

# judge_library(NAME [PUBLIC libraries...] [PRIVATE libraries...])
# Makes the sources of the current folder the library judge_NAME.
function(judge_library name)
  cmake_parse_arguments(ARG "" "" "PUBLIC;PRIVATE" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(judge_${name} STATIC ${sources})
  target_link_libraries(judge_${name} PUBLIC judge_options ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
endfunction()

# judge_embed(TARGET FUNCTION FILE)
# Defines `std::string_view judge::embedded::FUNCTION()`, which returns the bytes of FILE.
function(judge_embed target function file)
  get_filename_component(input "${file}" ABSOLUTE)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded_${function}.cpp")
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DINPUT=${input}" "-DOUTPUT=${output}" "-DFUNCTION=${function}"
            -P "${PROJECT_SOURCE_DIR}/cmake/embed.cmake"
    DEPENDS "${input}" "${PROJECT_SOURCE_DIR}/cmake/embed.cmake" VERBATIM)
  set_source_files_properties("${output}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE "${output}")
endfunction()
