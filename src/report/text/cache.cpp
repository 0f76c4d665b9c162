#include "report/text/cache.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "report/json/builder.hpp"

namespace judge::report {

std::string render_cache(const engine::CacheState& state, std::optional<Bytes> freed,
                         const Style& style) {
  std::string text;
  const auto add = [&](std::string_view label, const std::string& value) {
    text += fmt::format("{}{}\n", paint(fmt::format("{:11}", label), Ink::bold, style),
                        printable_line(value));
  };
  if (freed) add("Freed", to_string(*freed));
  add("Place", state.folder);
  add("Size", to_string(state.size()));
  add("Cap", to_string(state.cap));
  add("Entries", count_of(state.entries, "build or result", "builds and results"));
  if (state.generated > 0) {
    add("Generated", fmt::format("{} of tests for {}", to_string(state.generated_size),
                                 count_of(state.generated, "read-only package")));
  }
  if (!state.trouble.empty()) {
    add("Trouble", state.trouble);
    add("", state.remedy);
  }
  return text;
}

std::string cache_json(const engine::CacheState& state, std::optional<Bytes> freed) {
  Json document = json_document();
  document["path"] = state.folder.string();
  document["size_bytes"] = state.size().count;
  document["cap_bytes"] = state.cap.count;
  document["entries"] = state.entries;
  document["generated"] = {{"packages", state.generated},
                           {"size_bytes", state.generated_size.count}};
  document["freed_bytes"] = freed.value_or(Bytes{}).count;
  document["trouble"] = nullptr;
  if (!state.trouble.empty()) {
    document["trouble"] = {{"message", state.trouble}, {"remedy", state.remedy}};
  }
  return json_text(std::move(document));
}

}  // namespace judge::report
