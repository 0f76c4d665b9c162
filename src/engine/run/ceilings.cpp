#include "engine/run/ceilings.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

#include <csignal>

#include "base/error.hpp"

namespace judge::engine {
namespace {

constexpr __rlimit_resource binding_resources[] = {RLIMIT_STACK, RLIMIT_AS, RLIMIT_DATA, RLIMIT_CPU,
                                                   RLIMIT_FSIZE};

rlim_t ceiling_of(__rlimit_resource resource) {
  rlimit limit{};
  return ::getrlimit(resource, &limit) == 0 ? limit.rlim_max : RLIM_INFINITY;
}

[[noreturn]] void blame_ceiling(std::string_view what, char flag) {
  throw Error(fmt::format("this shell's hard limit on {} (ulimit -{}) may have ended the program",
                          what, flag),
              fmt::format("Run judge from a shell where 'ulimit -H{}' is unlimited.", flag));
}

}  // namespace

void lift_ceilings() {
  for (const __rlimit_resource resource : binding_resources) {
    rlimit limit{};
    if (::getrlimit(resource, &limit) != 0) continue;
    limit.rlim_max = RLIM_INFINITY;
    ::setrlimit(resource, &limit);
  }
}

std::string describe_ceilings() {
  std::string text;
  for (const __rlimit_resource resource : binding_resources) {
    text += fmt::format("{} ", ceiling_of(resource));
  }
  return text;
}

void refuse_if_ceiling_hit(const Ending& ending, const Limits& limits) {
  const sandbox::Measurement& measured = ending.measurement;
  if (measured.succeeded() || measured.stop != sandbox::Stop::none) return;
  // A crash with little memory in use cannot have been a stack overflow.
  const Bytes stack{ceiling_of(RLIMIT_STACK)};
  if (measured.signal == SIGSEGV && stack < limits.memory &&
      measured.peak_memory.count > stack.count / 2) {
    blame_ceiling("the stack", 's');
  }
  if (ending.out_of_memory && ceiling_of(RLIMIT_AS) != RLIM_INFINITY) {
    blame_ceiling("address space", 'v');
  }
  if (ending.out_of_memory && ceiling_of(RLIMIT_DATA) != RLIM_INFINITY) blame_ceiling("data", 'd');
  if (measured.signal == SIGXFSZ && ceiling_of(RLIMIT_FSIZE) != RLIM_INFINITY) {
    blame_ceiling("file size", 'f');
  }
  const auto seconds = std::chrono::ceil<std::chrono::seconds>(measured.cpu).count();
  if ((measured.signal == SIGKILL || measured.signal == SIGXCPU) && measured.cpu <= limits.time &&
      static_cast<rlim_t>(seconds) >= ceiling_of(RLIMIT_CPU)) {
    blame_ceiling("processor time", 't');
  }
}

void refuse_if_disk_was_short(const sandbox::Measurement& measured) {
  // If the program reached its own limit on files, the disk had room for all that it was allowed.
  if (!measured.may_have_lacked_disk || measured.stop == sandbox::Stop::disk) return;
  throw Error("the disk of the temporary folder is nearly full, which may have failed the program",
              "Free some disk space, or set TMPDIR to a folder with more, and run the command "
              "again.");
}

}  // namespace judge::engine
