#include "package/scoring_needs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <string>

#include "base/display.hpp"

namespace judge::package {

void check_needs(const std::vector<ScoreGroup>& groups) {
  for (const ScoreGroup& group : groups) {
    std::set<std::string> reached;
    std::vector<const ScoreGroup*> waiting{&group};
    while (!waiting.empty()) {
      const ScoreGroup& next = *waiting.back();
      waiting.pop_back();
      for (const std::string& name : next.needs) {
        const auto needed = std::ranges::find(groups, name, &ScoreGroup::name);
        if (needed == groups.end()) {
          throw Error(next.where,
                      fmt::format("the group {} depends on {}, which does not exist", next.name,
                                  printable_line(name)),
                      "Correct or remove the dependency.");
        }
        if (name == group.name) {
          throw Error(group.where, fmt::format("the group {} depends on itself", name),
                      "Remove a dependency from the circle.");
        }
        if (reached.insert(name).second) waiting.push_back(&*needed);
      }
    }
  }
}

}  // namespace judge::package
