find_package(fmt REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
pkg_check_modules(archive REQUIRED IMPORTED_TARGET libarchive)
pkg_check_modules(uchardet REQUIRED IMPORTED_TARGET uchardet)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(yamlcpp REQUIRED IMPORTED_TARGET yaml-cpp)

judge_library(base
  PUBLIC fmt::fmt PkgConfig::utf8proc Threads::Threads
  PRIVATE OpenSSL::Crypto PkgConfig::archive PkgConfig::uchardet PkgConfig::yamlcpp)
