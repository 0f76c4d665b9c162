#pragma once

#include <cstddef>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "authoring/generate/generate.hpp"
#include "authoring/generate/sources.hpp"
#include "base/temporary.hpp"
#include "generators/recipe/lock.hpp"
#include "generators/recipe/recipe.hpp"

namespace judge::authoring {

/// Generated files, by their paths below the package. Any thread may add to it.
class FreshFiles {
 public:
  void add(const std::string& path, std::string_view content);
  std::string content(const std::string& path) const;
  /// The SHA-256 of each file, by its path.
  const std::map<std::string, std::string>& hashes() const { return hashes_; }
  std::size_t tests() const;

  /// Notes for the author on cases that were left out, or did not come out as the recipe asks.
  std::vector<std::string> notes;

 private:
  Spool spool_;
  std::mutex mutex_;
  std::map<std::string, std::pair<std::uint64_t, Bytes>> places_;
  std::map<std::string, std::string> hashes_;
};

/// Makes, validates, answers and checks every case, in parallel. Of several failures, it throws
/// that of the first case.
void generate_fresh(Engine& engine, const Problem& problem, const gen::Recipe& recipe,
                    FreshFiles& files, const OnProgress& progress);

}  // namespace judge::authoring
