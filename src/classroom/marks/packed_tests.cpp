#include "classroom/marks/packed_tests.hpp"

#include <algorithm>
#include <cstdint>

#include "base/wire.hpp"

namespace judge::classroom {
namespace {

bool has_details(const TestResult& test) {
  return !test.message.empty() || !test.remark.empty() || !test.note.empty() ||
         test.award.kind != engine::Award::Kind::none;
}

}  // namespace

PackedTests::PackedTests(const std::vector<TestResult>& tests) {
  wire::Writer write;
  write(tests.size());
  std::string_view previous;
  for (const TestResult& test : tests) {
    // Names every member, so that a new one cannot be forgotten here.
    const auto& [name, verdict, time, memory, message, remark, note, award, evidence, is_open] =
        test;
    // Neighbours' names start alike.
    const auto shared = static_cast<std::uint8_t>(
        std::min<std::ptrdiff_t>(std::ranges::mismatch(name, previous).in1 - name.begin(), 255));
    write(shared, name.substr(shared), verdict, time, memory, is_open);
    write(has_details(test), evidence.has_value());
    if (has_details(test)) write(message, remark, note, award);
    if (evidence) write(*evidence);
    previous = name;
  }
  bytes_ = write.take();
  bytes_.shrink_to_fit();
}

std::vector<TestResult> PackedTests::unpack() const {
  if (bytes_.empty()) return {};
  wire::Reader read(bytes_);
  std::size_t count = 0;
  read(count);
  std::vector<TestResult> tests(count);
  std::string_view previous;
  for (TestResult& test : tests) {
    std::uint8_t shared = 0;
    bool is_detailed = false;
    bool has_evidence = false;
    read(shared, test.name, test.verdict, test.time, test.memory, test.full_feedback);
    read(is_detailed, has_evidence);
    if (is_detailed) read(test.message, test.remark, test.note, test.award);
    if (has_evidence) read(test.evidence.emplace());
    previous = test.name.insert(0, previous.substr(0, shared));
  }
  return tests;
}

}  // namespace judge::classroom
