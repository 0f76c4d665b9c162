#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sandbox/failed_call.hpp"
#include "sandbox/level.hpp"
#include "sandbox/measurement.hpp"

/// The packets between Sandbox and its supervisor, which has the socket as its standard input.
/// Setup gets one Reply, and so does each Order to run. An Order to stop gets no Reply of its own.
/// A probe gets one only if its run has not ended.
namespace judge::sandbox::protocol {

constexpr std::size_t largest_packet = 128 << 10;
constexpr std::size_t most_descriptors = 16;

/// A host path that programs may read.
struct Visible {
  std::string path;
  /// Where it leads, if it is a symbolic link.
  std::string link_target;

  static void fields(auto& self, auto& each) { each(self.path, self.link_target); }
};

struct Setup {
  Level level = Level::namespaces;
  std::vector<Visible> visible;
  bool may_fork = false;
  /// The compiled seccomp filter, and the secret that takes the supervisor past it.
  std::string filter;
  std::uint64_t cookie = 0;
  /// The filter for warm starts. It is like `filter`, but asks the supervisor about each fork. It
  /// may be empty.
  std::string asking_filter;
  /// Where the levels without a mount namespace may put their folders, best first.
  std::vector<std::string> temp_folders;
  int newest_landlock_abi = 0;

  static void fields(auto& self, auto& each) {
    each(self.level, self.visible, self.may_fork, self.filter, self.cookie, self.asking_filter,
         self.temp_folders, self.newest_landlock_abi);
  }
};

/// An order to run comes with these descriptors, in this order: stdin, stdout and stderr; the
/// program's bundle, if `has_program`; an empty file for the collected bundle, if `collect` is set;
/// and the bundle to put in the scratch folder, if there is one.
struct Order {
  enum class Kind : std::uint8_t { run, stop, probe };

  Kind kind = Kind::run;
  std::vector<std::string> argv;
  std::vector<std::string> environment;
  Quota quota;
  bool has_program = false;
  std::string collect;

  static void fields(auto& self, auto& each) {
    each(self.kind, self.argv, self.environment, self.quota, self.has_program, self.collect);
  }
};

struct Reply {
  /// The step that failed and why. The supervisor exits after sending one.
  std::string failure;
  FailedCall failed_call;
  /// After Setup: the folder that holds the scratch and program folders, as programs see it.
  std::string root;
  Measurement measurement;
  /// Only in the answer to a probe.
  std::optional<Activity> activity;

  static void fields(auto& self, auto& each) {
    each(self.failure, self.failed_call, self.root, self.measurement, self.activity);
  }
};

/// A bundle is a sequence of entries: this header, the name, the content.
/// A name that ends in a slash is a folder.
struct EntryHeader {
  std::uint64_t name_size = 0;
  std::uint64_t content_size = 0;
};

}  // namespace judge::sandbox::protocol
