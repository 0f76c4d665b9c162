// This stands apart from sources.cpp, so that a fuzz target can link it without the whole engine.

#include "engine/submission/sources.hpp"

namespace judge::engine {

std::string folder_of(std::string_view name) {
  if (name.ends_with('/')) name.remove_suffix(1);
  return std::string(name.substr(0, name.rfind('/') + 1));
}

}  // namespace judge::engine
