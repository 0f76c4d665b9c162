#pragma once

#include "package/loaders.hpp"

/// The test data of the Hydro judge, described by config.yaml.
namespace judge::package::hydro {

/// The data is in the package's folder, or in testdata/ below it.
void load(PackageTree& package, Problem& problem);

/// The tests and their scoring, from the config's lists or else from the names of the files.
void load_tests(PackageTree& data, const Yaml& config, Problem& problem);

/// Reads the `time` and `memory` of a problem, a subtask or a case. What it does not state comes
/// from `outer`.
course::LimitOverride read_limits(const Yaml& map, course::LimitOverride outer);

/// The path of the file that this value names. Throws if it is not among the data.
fs::path named_file(PackageTree& data, const Yaml& name);

}  // namespace judge::package::hydro
