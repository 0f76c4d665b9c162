#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "engine/build/builder.hpp"
#include "engine/check/judge_test.hpp"

namespace judge::test {
namespace {

/// Each change, applied alone, must give a key of its own.
template <typename Request>
void assert_all_keys_differ(const Request& request, const auto& key_of,
                            const std::vector<std::function<void(Request&)>>& changes) {
  std::set<Digest> keys{key_of(request)};
  for (const auto& change : changes) {
    Request changed = request;
    change(changed);
    RC_ASSERT(keys.insert(key_of(changed)).second);
  }
}

RC_GTEST_PROP(Keys, EveryFieldOfAResultRequestChangesItsKey,
              (const std::string& text, const std::vector<std::string>& words)) {
  const Digest same = sha256(text);
  const Digest other = sha256(text + "x");
  const engine::ResultRequest request{same, same, same, same, same, words, words, {}, text};
  // Stops compiling when a field is added, so that it is added below too.
  [[maybe_unused]] const auto& [a, b, c, d, e, f, g, limits, h] = request;
  [[maybe_unused]] const auto& [time, memory, output] = limits;
  assert_all_keys_differ<engine::ResultRequest>(
      request, [](const engine::ResultRequest& r) { return r.key(); },
      {[&](auto& r) { r.program = other; }, [&](auto& r) { r.checker = other; },
       [&](auto& r) { r.input = other; }, [&](auto& r) { r.answer = other; },
       [&](auto& r) { r.files = other; }, [&](auto& r) { r.args.push_back(text); },
       [&](auto& r) { r.checker_args.push_back(text); }, [](auto& r) { ++r.limits.time; },
       [](auto& r) { ++r.limits.memory.count; }, [](auto& r) { ++r.limits.output.count; },
       [](auto& r) { r.cpu_model += "x"; }});
}

RC_GTEST_PROP(Keys, EveryPartOfABuildChangesItsKey, (const std::string& text)) {
  struct BuildRequest {
    engine::Sources sources;
    Digest toolchain;
    Limits limits;
    sandbox::Level level;
  };
  assert_all_keys_differ<BuildRequest>(
      {.sources = {.files = {{text, text}}, .compiled = {text}, .main = text}},
      [](const BuildRequest& r) {
        return engine::build_key(r.sources, r.toolchain, r.limits, r.level);
      },
      {[](auto& r) { r.sources.files[0].name += "x"; },
       [](auto& r) { r.sources.files[0].content += "x"; },
       [](auto& r) { r.sources.files.emplace_back(); }, [](auto& r) { r.sources.compiled.clear(); },
       [](auto& r) { r.sources.main += "x"; }, [](auto& r) { r.sources.main_class += "x"; },
       [](auto& r) { r.sources.own_main += "x"; }, [](auto& r) { r.sources.data.emplace_back(); },
       [](auto& r) { r.toolchain = sha256(""); }, [](auto& r) { ++r.limits.time; },
       [](auto& r) { r.sources.options.emplace_back(); },
       [](auto& r) { r.level = sandbox::Level::landlock; }});
}

}  // namespace
}  // namespace judge::test
