#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "engine/build/builder.hpp"
#include "engine/run/runner.hpp"
#include "engine/store/store.hpp"
#include "engine/store/test_data.hpp"
#include "engine/workers.hpp"

namespace judge::engine {

struct EngineOptions {
  std::size_t jobs = 1;
  /// Empty for the best that the host allows.
  std::optional<sandbox::Level> level;
  /// Empty to remember nothing beyond this process.
  std::optional<fs::path> store_folder;
  /// No program may be able to read these, so a toolchain that needs a folder above one is refused.
  std::vector<fs::path> private_paths;
};

/// What every command works with. Any thread may use any part.
struct Engine {
  Engine(std::vector<Language> languages, const EngineOptions& options)
      : store(options.store_folder),
        runner(options.level, options.jobs),
        builder(std::move(languages), runner, store),
        workers(options.jobs) {
    if (options.store_folder) runner.keep_private(*options.store_folder);
    for (const fs::path& path : options.private_paths) runner.keep_private(path);
  }

  Store store;
  Runner runner;
  Builder builder;
  TestData test_data{store};
  Workers workers;
};

}  // namespace judge::engine

namespace judge {
using engine::Engine;
}  // namespace judge
