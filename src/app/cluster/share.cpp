// A share's file is three lines of text, and then the results in the form of base/wire.hpp:
//   judge share <format>
//   <version of judge> build <hash>
//   <SHA-256 of the rest>

#include "app/cluster/share.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/wire.hpp"
#include "classroom/marks/judged_wire.hpp"
#include "engine/host/host.hpp"

namespace judge::app {
namespace {

constexpr std::string_view share_magic = "judge share ";
constexpr std::string_view share_format = "1";

std::string describe_build() {
  return fmt::format("{} build {}", JUDGE_VERSION,
                     sha256(engine::host::build_id()).hex().substr(0, 12));
}

void transfer_share(auto& share, auto& each) {
  each(share.shard, share.origin, share.limits, share.sandbox, share.warnings);
  classroom::transfer_list(share.results, each,
                           [&](auto& work) { classroom::transfer_judged(work, each); });
}

std::string_view take_share_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
}

}  // namespace

bool Shard::holds(const classroom::Student& student) const {
  const std::uint64_t place = std::stoull(sha256(student.id).hex().substr(0, 15), nullptr, 16);
  return place % count + 1 == number;
}

std::string Shard::name() const { return fmt::format("{}/{}", number, count); }

std::string Shard::file_name() const { return fmt::format("{}-of-{}.share", number, count); }

void write_share(const fs::path& file, const Share& share) {
  wire::Writer writer;
  transfer_share(share, writer);
  const std::string body = writer.take();
  write_file(file, fmt::format("{}{}\n{}\n{}\n{}", share_magic, share_format, describe_build(),
                               sha256(body).hex(), body));
}

std::vector<fs::path> share_files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  if (!fs::is_directory(folder)) return files;
  for (const fs::directory_entry& entry : list_folder(folder)) {
    const bool is_hidden = entry.path().filename().native().starts_with('.');
    if (entry.path().extension() == ".share" && !is_hidden) files.push_back(entry.path());
  }
  return files;
}

Share read_share(const fs::path& file) {
  const Location where{display_path(file)};
  const std::string bytes = read_file(file);
  std::string_view rest = bytes;
  const std::string_view first = take_share_line(rest);
  const std::string_view build = take_share_line(rest);
  const std::string_view checksum = take_share_line(rest);
  const auto shown = [](std::string_view text) { return printable_line(text, 60); };
  if (!first.starts_with(share_magic)) {
    throw Error(where, "this is not a share, or its start is damaged",
                "Give what judge grade --shard wrote, or grade that share again.");
  }
  const std::string same_judge = "Grade and merge every share with copies of one judge program.";
  if (const std::string_view format = first.substr(share_magic.size()); format != share_format) {
    throw Error(where,
                fmt::format("this share is from another version of judge: its format is {}, not {}",
                            shown(format), share_format),
                same_judge);
  }
  if (checksum != sha256(rest).hex()) {
    throw Error(where, "this share is damaged or cut short", "Copy it again, or grade it again.");
  }
  if (build != describe_build()) {
    throw Error(where,
                fmt::format("this share is from another version of judge: {}, and this is {}",
                            shown(build), describe_build()),
                same_judge);
  }
  Share share{.file = file};
  wire::Reader reader(rest);
  transfer_share(share, reader);
  return share;
}

}  // namespace judge::app
