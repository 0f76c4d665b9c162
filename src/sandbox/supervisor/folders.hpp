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

/// Writes the regular files below the folder to the bundle. Returns false if they exceed
/// `most_bytes`, which sparse files and hard links can do within the disk quota. No program may be
/// using the folder.
bool pack_bundle(int folder, int bundle, std::uint64_t most_bytes, const Privilege& privilege);

/// What the folder holds. If it has more than `most_files`, or cannot be seen whole, both counts
/// are the largest possible.
DiskUse measure_folder(int folder, std::uint64_t most_files, const Privilege& privilege);

/// Removes everything below the folder. No program may be using it.
void empty_folder(int folder, const Privilege& privilege);

}  // namespace judge::supervisor
