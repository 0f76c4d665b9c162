#include "engine/run/refusals.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <string_view>

#include "base/strings.hpp"
#include "engine/run/file_io.hpp"

namespace judge::engine {
namespace {

struct RefusedFeature {
  enum class Where { at_landlock, without_may_fork, at_every_level };

  Where where;
  /// Completes "It seems to use".
  std::string_view what;
  /// Words that show its use in a source, and in the error output of a library that uses it.
  std::string_view in_source;
  std::string_view in_errors;
};

constexpr RefusedFeature refused_features[] = {
    {RefusedFeature::Where::at_landlock, "named semaphores or shared memory",
     "multiprocessing ProcessPoolExecutor sem_open shm_open /dev/shm",
     "SemLock shm_open sem_open /dev/shm"},
    {RefusedFeature::Where::at_landlock, "files in /tmp",
     "tmpfile( tmpnam( P_tmpdir \"/tmp/ '/tmp/ \"/tmp\" '/tmp'", "'/tmp/"},
    {RefusedFeature::Where::at_landlock, "a change to the mode or the times of a file",
     "chmod( fchmod( utime( utimes( shutil.copy( copy2( copytree( copy_file( fs::copy( "
     "filesystem::copy( Files.copy( copyFileSync( setLastModified",
     "copymode copystat"},
    {RefusedFeature::Where::without_may_fork, "further processes",
     "fork( vfork( popen( posix_spawn ProcessBuilder child_process",
     "os.fork() _fork_exec( fork_exec("},
    {RefusedFeature::Where::at_every_level, "shared memory that has no name",
     "MAP_SHARED|MAP_ANON MAP_ANONYMOUS|MAP_SHARED MAP_ANON|MAP_SHARED mmap(-1 shmget( semget( "
     "msgget( memfd_create(",
     ""},
    {RefusedFeature::Where::at_every_level, "a socket, as a multiprocessing manager does", "",
     "SocketListener multiprocessing/managers.py multiprocessing/forkserver.py"},
};

/// Whether one of the words stands in the text, other than as the end of a longer name.
bool mentions_any(std::string_view text, std::string_view words) {
  return std::ranges::any_of(split_words(words), [&](const std::string& word) {
    for (size_t at = 0; (at = text.find(word, at)) != std::string_view::npos; ++at) {
      const char before = at == 0 ? ' ' : text[at - 1];
      if (!is_ascii_letter(before) && !is_digit(before) && before != '_') return true;
    }
    return false;
  });
}

bool is_refused(const RefusedFeature& feature, sandbox::Level level, const Language& language) {
  using Where = RefusedFeature::Where;
  if (feature.where == Where::at_landlock) return level == sandbox::Level::landlock;
  return level != sandbox::Level::none &&
         (feature.where == Where::at_every_level || !language.may_fork);
}

Doubt doubt_about(const RefusedFeature& feature, const Language& language) {
  Doubt doubt{.cause = "The sandbox may have failed a right program",
              .override_keys = manual_score};
  std::string_view refuser = "the sandbox refuses";
  doubt.remedy = "If the program is right, give its mark by hand.";
  if (feature.where == RefusedFeature::Where::at_landlock) {
    refuser = "the landlock level of the sandbox cannot give";
    doubt.remedy = "Judge it where the namespaces level works: 'judge doctor' says how.";
  } else if (feature.where == RefusedFeature::Where::without_may_fork) {
    refuser = "the sandbox refuses without may_fork";
    doubt.remedy = fmt::format(
        "If the course allows them, add to judge.yaml: 'languages: {{{}: {{may_fork: true}}}}'.",
        language.id);
  }
  doubt.reason = fmt::format("seems to use {}, which {}", feature.what, refuser);
  return doubt;
}

}  // namespace

void note_refusals(const Sources& sources, sandbox::Level level, SubmissionResult& result) {
  if (result.verdict == Verdict::ac || result.verdict == Verdict::je) return;
  const std::string source = replace_all(live_text(sources), " | ", "|");
  std::string errors;
  for (const TestResult& test : result.tests) {
    if (test.evidence) errors += test.evidence->error_output + "\n";
  }
  for (const RefusedFeature& feature : refused_features) {
    if (!is_refused(feature, level, *sources.language)) continue;
    const bool is_in_source = mentions_any(source, feature.in_source);
    if (!is_in_source && !mentions_any(errors, feature.in_errors)) continue;
    const Doubt& doubt = result.doubts.emplace_back(doubt_about(feature, *sources.language));
    result.notes.push_back(fmt::format("The program {}.", doubt.reason));
    // The student is told only what the source shows, because a program could use its error output
    // to encode a secret input.
    if (is_in_source) result.student_notes.push_back(result.notes.back());
  }
}

}  // namespace judge::engine
