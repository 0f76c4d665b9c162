#pragma once

/// Turns an instrument's report into words for a beginner, by the rules in faults.yaml.

#include <string>
#include <string_view>
#include <vector>

#include "engine/diagnose/diagnosis.hpp"
#include "engine/diagnose/trace.hpp"

namespace judge::engine {

struct Fault {
  /// Empty when there is none.
  std::string kind;
  Place place;
  std::string message;

  /// The line itself shows the cause, so no other instrument can know better.
  bool is_plain = false;

  explicit operator bool() const { return !kind.empty(); }
};

/// The first fault that the traces show in the student's own files, of those that count.
Fault first_fault(const std::vector<Trace>& traces, bool (*counts)(const Fault&) = nullptr);

/// It names no test yet, and the file has the name that it was compiled under.
Diagnosis diagnosis_of(const Fault& fault);

/// A fault in its kind's fixed wording, or with another first sentence.
Fault fault_of_kind(const std::string& kind, Place place, std::string_view happened = {});

}  // namespace judge::engine
