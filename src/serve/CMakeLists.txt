# Poco's own CMake files ask for the headers of libraries that it has already been linked with.
find_library(POCO_NET_LIBRARY PocoNet REQUIRED)
find_library(POCO_FOUNDATION_LIBRARY PocoFoundation REQUIRED)
find_package(Boost CONFIG REQUIRED)

judge_library(serve
  PUBLIC judge_app PRIVATE Boost::headers "${POCO_NET_LIBRARY}" "${POCO_FOUNDATION_LIBRARY}")
# Beast is slow to compile, and seldom changes.
set_source_files_properties(http/listener.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
judge_embed_files(judge_serve site_files "${CMAKE_CURRENT_SOURCE_DIR}/assets" *.css *.js *.mustache)
