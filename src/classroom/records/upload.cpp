#include "classroom/records/upload.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "classroom/download/unpack.hpp"
#include "classroom/match/match.hpp"

namespace judge::classroom {
namespace {

constexpr size_t most_leftovers_named = 10;

std::vector<Item> items_of(const std::vector<File>& sent, const std::string& encoding) {
  const auto spool = std::make_shared<Spool>();
  std::vector<Item> items;
  for (const File& file : sent) {
    Item& item = items.emplace_back(Item{.path = file.name, .shown = file.name});
    *item.content = {
        .spool = spool, .offset = spool->append(file.content), .size = {file.content.size()}};
  }
  open_archives(items, spool, {encoding}, {largest_unpacked_upload, most_unpacked_files});
  return items;
}

std::vector<std::string> leftovers_of(const Student& student) {
  std::vector<std::string> sentences;
  for (const auto& [path, reason] : student.unjudged) {
    if (sentences.size() == most_leftovers_named) break;
    sentences.push_back(printable_line(fmt::format("{} was not judged: {}.", path, reason), 400));
  }
  return sentences;
}

}  // namespace

UploadedProgram program_in(const std::vector<File>& sent, const CourseProblem& problem,
                           bool is_library, const std::vector<Language>& languages) {
  // The student has said what it is for, so the course's other problems claim none of the files.
  const Course alone{.languages = languages};
  const FileNames names(alone, {problem}, is_library ? std::set<size_t>{0} : std::set<size_t>());
  Class remarks;
  const Student student = match_portfolio(
      {.uploads = {{.items = items_of(sent, problem.encoding)}}}, names,
      {.any_source = true, .is_problem_stated = true, .encoding = problem.encoding}, remarks);
  const std::vector<HandIn>& found = student.candidates.front();
  if (found.size() > 1) {
    return {.refusal =
                fmt::format("There are several programs here: {}. Hand in one of them.",
                            printable_line(join(transformed(found, &HandIn::path), ", "), 300))};
  }
  UploadedProgram upload{.repairs = leftovers_of(student)};
  if (!found.empty()) upload.program = found.front().read();
  if (!upload.program.refusal.empty()) return {.refusal = upload.program.refusal + "."};
  if (found.empty() || !found.front().may_be_a_program) {
    std::vector<std::string> endings;
    for (const Language& language : languages) {
      if (!language.extensions.empty() && !contains(endings, language.extensions.front()))
        endings.push_back(language.extensions.front());
    }
    upload.repairs.insert(upload.repairs.begin(), "There is no program here.");
    upload.repairs.push_back(
        fmt::format("Hand in source files, or a zip of them. Their names end in one of these: {}",
                    join(endings, " ")));
    return {.refusal = join(upload.repairs, " ")};
  }
  upload.repairs.insert(upload.repairs.begin(), found.front().repairs.begin(),
                        found.front().repairs.end());
  append(upload.repairs, std::exchange(upload.program.notes, {}));
  return upload;
}

}  // namespace judge::classroom
