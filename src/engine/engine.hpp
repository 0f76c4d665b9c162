#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "engine/build/builder.hpp"
#include "engine/check/label_basis.hpp"
#include "engine/diagnose/instruments.hpp"
#include "engine/host/host.hpp"
#include "engine/run/runner.hpp"
#include "engine/store/store.hpp"
#include "engine/store/test_data.hpp"
#include "engine/workers.hpp"

namespace judge::engine {

struct EngineOptions {
  std::size_t jobs = 1;
  /// Empty for the best that the host allows.
  std::optional<sandbox::Level> level;
  /// Empty to remember nothing beyond this engine.
  std::optional<fs::path> store_folder;
  /// No program may be able to read these, so a toolchain that needs a folder above one is refused.
  /// The store's folder and each problem's own places are kept private without being listed.
  std::vector<fs::path> private_paths;

  std::vector<fs::path> all_private_paths() const {
    std::vector<fs::path> paths = private_paths;
    if (store_folder) paths.push_back(*store_folder);
    return paths;
  }
};

/// The services that every command shares. Any thread may use any of them.
///
/// An engine may live for months, so nothing that it remembers may go stale. The store is keyed by
/// content, a package's files are remembered only while that Problem stays loaded, and a toolchain
/// only while its files are unchanged. Failures are never remembered.
struct Engine {
  Engine(std::vector<Language> languages, const EngineOptions& options)
      : store(options.store_folder),
        runner(options.level, options.jobs),
        workers(options.jobs),
        builder(std::move(languages), options.all_private_paths(), runner, store, workers) {}

  const std::string cpu_model = host::cpu_model();
  Store store;
  Runner runner;
  Workers workers;
  Builder builder;
  const std::vector<Language> instrumented = instrumented_languages(builder.languages());
  TestData test_data{store};
  /// The key is the problem's number of tests. See label_basis().
  PerLoad<Memo<std::size_t, LabelBasis>> label_bases;
};

}  // namespace judge::engine

namespace judge {
using engine::Engine;
}  // namespace judge
