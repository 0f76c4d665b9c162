#pragma once

/// What is checked before work is taken. Each check throws a Refusal.

#include "app/online/service.hpp"

namespace judge::app {

/// The files that a student sent, and the program in them.
struct Parcel {
  /// Sorted, and under plain names.
  std::vector<File> files;
  /// The names of the files that were sent.
  std::string name;
  std::vector<std::string> repairs;
  Submission program;
};

Parcel unwrap(const Edition& edition, Slot slot, std::vector<File> files);

/// Why the student may not hand in now, as a sentence for them. Empty if they may.
std::string obstacle_to_handing_in(const Window& window, std::size_t attempts, course::Instant now);

/// The SHA-256 of a single file. For several, it is that of what `sha256sum` prints for them.
std::string receipt_hash(const std::vector<File>& files);

/// Stores the work, and queues it.
classroom::Attempt receive(Service& service, const Edition& edition, const Account& student,
                           Slot slot, std::vector<File> files, course::Instant time);

}  // namespace judge::app
