#include "package/language.hpp"

namespace judge {

std::vector<Language> load_languages(const Yaml& /*overrides*/) { return {}; }

}  // namespace judge
