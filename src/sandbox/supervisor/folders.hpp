#pragma once

#include <cstdint>

#include "sandbox/supervisor/system.hpp"

/// Work on folders that programs write to. Nothing here follows a link.
namespace judge::supervisor {

struct DiskUse {
  std::uint64_t bytes = 0;
  std::uint64_t files = 0;
};

void make_parents(int folder, const std::string& path);

/// An upper bound on what the bundle takes once it is unpacked.
DiskUse size_of_bundle(int bundle);
void unpack_bundle(int bundle, int folder);

/// Writes the regular files below the folder to the bundle. False if they exceed `most_bytes`, as
/// sparse files and hard links can. Only for a folder that no program is using.
bool pack_bundle(int folder, int bundle, std::uint64_t most_bytes, const Privilege& privilege);

/// What the folder holds. With more than `most_files`, it counts as boundless.
DiskUse measure_folder(int folder, std::uint64_t most_files, const Privilege& privilege);

/// Removes everything below the folder. Only for a folder that no program is using.
void empty_folder(int folder, const Privilege& privilege);

}  // namespace judge::supervisor
