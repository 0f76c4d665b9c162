#include "language/toolchain.hpp"

#include <fmt/core.h>
#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <optional>
#include <set>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/wire.hpp"
#include "sandbox/trusted_process.hpp"

namespace judge::language {
namespace {

using sandbox::Level;

/// The parts of a tool's prefix that programs may read. The prefix itself is never shown, because
/// it may be /usr/local or a home folder.
constexpr std::string_view prefix_folders = "bin lib lib64 libexec include";

bool names_a_tool(const Command& command) {
  return !command.empty() && !command.front().starts_with('{');
}

bool is_executable(const fs::path& path) {
  return file_exists(path) && ::access(path.c_str(), X_OK) == 0;
}

std::vector<fs::path> places_on_path(const std::string& tool) {
  const char* path = std::getenv("PATH");
  std::vector<fs::path> places;
  for (const std::string& folder : split(fmt::format("{}:/usr/bin", path ? path : ""), ':')) {
    const fs::path place = fs::path(folder) / tool;
    // A relative entry would find a student's file, in whatever folder judge was started.
    if (place.is_absolute()) places.push_back(place.lexically_normal());
  }
  return places;
}

/// Without a mount namespace, root's programs run as a user who cannot enter root's home folder.
bool is_reachable(const fs::path& tool, Level level) {
  if (level == Level::namespaces || ::geteuid() != 0) return true;
  for (fs::path path : {tool, fs::canonical(tool)}) {
    for (; path.has_relative_path(); path = path.parent_path()) {
      if ((fs::status(path).permissions() & fs::perms::others_exec) == fs::perms::none)
        return false;
    }
  }
  return true;
}

/// The Python virtual environment that the tool belongs to, or nothing. Such a tool is a link to
/// another, or a copy of it, and finds the environment's packages only when it is run by this path.
fs::path environment_of(const fs::path& tool) {
  const fs::path prefix = tool.parent_path().parent_path();
  const bool is_python = tool.filename().native().starts_with("py");
  return is_python && file_exists(prefix / "pyvenv.cfg") ? prefix : fs::path();
}

/// Asks a shim (pyenv, rustup) where the real tool is. Empty if it does not know.
std::optional<fs::path> see_through(const fs::path& candidate, const Language& language) {
  const fs::path real = fs::canonical(candidate);
  const bool is_system_tool = is_within(real, "/usr/bin") || is_within(real, "/usr/lib");
  if (language.locate.empty() || (is_system_tool && real.filename() != "rustup")) return candidate;
  Command command = language.locate;
  command.front() = candidate;
  // Asked from the root, so that no file in a submission's folder chooses the version.
  const sandbox::TrustedOutput answer = sandbox::run_trusted(command, "/");
  fs::path located(trim(answer.output));
  if (answer.status != 0 || !located.is_absolute()) return std::nullopt;
  if (fs::is_directory(located)) located /= "bin" / candidate.filename();
  return is_executable(located) ? std::optional(located) : std::nullopt;
}

[[noreturn]] void fail_not_installed(const Language& language, const std::string& tool,
                                     const std::string& detail) {
  throw Error(fmt::format("{} is not installed: {} {}", language.name, tool, detail),
              language.package.empty()
                  ? "Install it, or correct its command in judge.yaml."
                  : fmt::format("Install it with: sudo apt install {}", language.package));
}

fs::path find_tool(const std::string& tool, const Language& language, Level level,
                   std::vector<std::string>& looked_at) {
  std::string detail = "is not on PATH";
  for (const fs::path& candidate : places_on_path(tool)) {
    looked_at.push_back(candidate);
    if (!is_executable(candidate) || fs::canonical(candidate).filename() == "ccache") continue;
    const bool may_be_shim = !language.locate.empty() &&
                             fs::path(language.locate.front()).filename() == candidate.filename();
    const std::optional<fs::path> path = may_be_shim ? see_through(candidate, language) : candidate;
    if (path && is_reachable(*path, level)) return *path;
    detail = path ? fmt::format("is only at {}, which no user but root can reach", path->string())
                  : fmt::format("at {} does not work", candidate.string());
  }
  fail_not_installed(language, tool, detail);
}

void add_matches(const std::string& pattern, std::set<std::string>& folders) {
  glob_t matches{};
  if (::glob(pattern.c_str(), 0, nullptr, &matches) == 0) {
    folders.insert(matches.gl_pathv, matches.gl_pathv + matches.gl_pathc);
  }
  ::globfree(&matches);
}

void add_prefix_of(const fs::path& bin, std::set<std::string>& folders) {
  if (bin.filename() != "bin") return;
  for (const std::string& name : split_words(prefix_folders)) {
    folders.insert(bin.parent_path() / name);
  }
}

/// Adds a Python virtual environment, the links that lead from it to the Python that it was made
/// from, and that Python's folders.
void add_environment(const fs::path& tool, std::set<std::string>& folders) {
  const fs::path settings = environment_of(tool) / "pyvenv.cfg";
  folders.insert(settings);
  add_prefix_of(tool.parent_path(), folders);
  for (fs::path link = tool; fs::is_symlink(link);) {
    link = fs::canonical(link.parent_path()) / fs::read_symlink(link);
    folders.insert(link.lexically_normal());
  }
  for (const std::string& line : split_lines(read_file(settings))) {
    const size_t sign = line.find('=');
    if (sign == std::string::npos || trim(line.substr(0, sign)) != "home") continue;
    const fs::path home(trim(std::string_view(line).substr(sign + 1)));
    std::error_code missing;
    const fs::path base = fs::canonical(home / tool.filename(), missing).parent_path();
    add_prefix_of(base, folders);
    // A folder that only holds a link to Python, as ~/.local/bin may, is no part of it.
    if (!missing && fs::equivalent(home, base, missing)) add_prefix_of(home, folders);
  }
}

/// The Python files in a virtual environment. They are hashed one by one, because a course's own
/// library may be edited in place, which its folder's status does not show.
std::vector<std::string> modules_in(const fs::path& environment) {
  std::set<std::string> modules;
  for (const char* pattern : {"*.py", "*/*.py"}) {
    if (environment.empty()) break;
    add_matches(environment / "lib/*/site-packages" / pattern, modules);
  }
  return {modules.begin(), modules.end()};
}

/// Nobody can set a file's ctime back, so a tool that is broken and then mended has a new status.
/// Devices and inodes are left out, since they differ between two containers of one image.
Digest status_of_paths(const std::vector<std::string>& paths) {
  Hasher hasher;
  for (const std::string& path : paths) {
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0) continue;
    hasher.add(path).add(wire::encode(status.st_size));
    hasher.add(wire::encode(std::array{status.st_mtim, status.st_ctim}));
  }
  return hasher.finish();
}

void hash_definition(const Language& language, Hasher& hasher) {
  hasher.add(language.id).add(language.extensions).add(language.also_compiles);
  hasher.add(language.compile).add(language.run).add(language.environment);
  hasher.add(language.warning_flags).add(language.ignored_warnings);
  hasher.add(language.search_flags).add(wire::encode(language.support_files));
  hasher.add(language.may_fork ? 1 : 0).add(language.java_classes ? 1 : 0);
  hasher.add(language.starts_warm ? 1 : 0);
  hasher.add(language.runtime_memory.count).add(language.out_of_memory).add(language.error_lines);
}

}  // namespace

bool Toolchain::has_changed() const { return status_of_paths(watched) != watched_status; }

Toolchain find_toolchain(const Language& language, Level level) {
  Toolchain toolchain{.language = language,
                      .profile = {.level = level, .may_fork = language.may_fork}};
  Language& installed = toolchain.language;
  std::set<std::string> folders;
  fs::path home;  // The folder of the first tool, where the others are looked for first.
  fs::path environment;
  for (Command* command : {&installed.compile, &installed.run, &installed.version}) {
    if (!names_a_tool(*command)) continue;
    std::string& tool = command->front();
    const bool is_beside_first = !home.empty() && is_executable(home / tool);
    tool = is_beside_first ? home / tool : find_tool(tool, language, level, toolchain.watched);
    const fs::path real = fs::canonical(tool);
    if (!environment_of(tool).empty()) {
      environment = environment_of(tool);
      add_environment(tool, folders);
    }
    if (home.empty()) home = (environment.empty() ? real : fs::path(tool)).parent_path();
    folders.insert(tool);
    add_prefix_of(real.parent_path(), folders);
  }

  const std::string prefix = home.parent_path();
  for (Command* words :
       {&installed.compile, &installed.run, &installed.folders, &installed.environment}) {
    for (std::string& word : *words) word = replace_all(word, "{prefix}", prefix);
  }
  for (const std::string& pattern : installed.folders) add_matches(pattern, folders);
  installed.environment.insert(
      installed.environment.begin(),
      {fmt::format("PATH={}:/usr/bin:/bin", home.empty() ? "/usr/bin" : home.string()),
       "LANG=C.UTF-8"});

  // Leaving out what every sandbox shows lets most languages share their sandboxes.
  std::vector<std::string>& own_folders = toolchain.profile.folders;
  const std::vector<fs::path> always = sandbox::readable_paths({});
  for (const std::string& folder : folders) {
    std::error_code missing;
    const fs::path real = fs::canonical(folder, missing);
    const auto is_shown = [&](const fs::path& path) {
      return std::ranges::any_of(always,
                                 [&](const fs::path& shown) { return is_within(path, shown); });
    };
    if (!missing && !(is_shown(folder) && is_shown(real))) own_folders.push_back(folder);
  }
  // The package databases are watched, so that installing a missing library clears the stored
  // failures that it caused.
  folders.insert({"/var/lib/dpkg/status", "/var/lib/rpm", "/var/lib/pacman/local"});
  append(toolchain.watched, folders);
  toolchain.watched_status = status_of_paths(toolchain.watched);
  Hasher identity;
  hash_definition(installed, identity);
  identity.add(status_of_paths(modules_in(environment)));
  toolchain.identity =
      identity.add(own_folders).add(status_of_paths({folders.begin(), folders.end()})).finish();
  // This comes last, so that a tool that is replaced just now never runs under a newer identity.
  if (!own_folders.empty()) toolchain.profile.folders_status = status_of_paths(own_folders);
  if (level != Level::none) toolchain.readable = sandbox::readable_paths(toolchain.profile);
  return toolchain;
}

}  // namespace judge::language
