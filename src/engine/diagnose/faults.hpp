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

  /// The source line itself shows the cause, so there is no need to try another instrument.
  bool is_plain = false;

  explicit operator bool() const { return !kind.empty(); }
};

/// The first fault that the traces show in the student's own files. If `counts` is given, faults
/// for which it returns false are passed over.
Fault first_fault(const std::vector<Trace>& traces, bool (*counts)(const Fault&) = nullptr);

/// The result names no test yet, and its file has the name that it was compiled under. See on_test.
Diagnosis diagnosis_of(const Fault& fault);

/// A fault in its kind's fixed wording, or with another first sentence.
Fault fault_of_kind(const std::string& kind, Place place, std::string_view happened = {});

}  // namespace judge::engine
