#include "classroom/download/scan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "classroom/download/downloads.hpp"
#include "classroom/download/listing.hpp"
#include "classroom/git/commit_uploads.hpp"
#include "classroom/match/leftovers.hpp"
#include "classroom/records/served_class.hpp"

namespace judge::classroom {
namespace {

constexpr size_t most_class_files = 1'000'000;

/// How much a whole class may unpack to, if it took `packed` bytes as it was given. Each student
/// has a smaller allowance within that.
Bytes class_allowance(Bytes packed) {
  constexpr std::uint64_t most_growth = 100;
  return std::max(gib(4), Bytes{packed.count * most_growth});
}

/// Whether each byte that is not UTF-8 stands alone.
bool has_only_stray_bytes(const std::string& path) {
  const auto are_high = [](char left, char right) { return (left & right & 0x80) != 0; };
  return std::ranges::all_of(split(path, '/'), [&](const std::string& part) {
    return is_utf8(part) || std::ranges::adjacent_find(part, are_high) == part.end();
  });
}

/// Whether any of the student's paths goes beyond ASCII.
bool has_other_letters(const Portfolio& portfolio) {
  return std::ranges::any_of(portfolio.uploads, [](const Upload& upload) {
    return std::ranges::any_of(upload.items, [](const Item& item) {
      return std::ranges::any_of(item.shown, [](char c) { return (c & 0x80) != 0; });
    });
  });
}

Bytes unpacked_size(const std::vector<Item>& items) {
  Bytes size;
  for (const Item& item : items) {
    if (item.content->spool) size = size + item.content->size;
  }
  return size;
}

class ClassScanner {
 public:
  ClassScanner(const fs::path& submissions, const Course& course,
               const std::vector<CourseProblem>& graded, ScanOptions options)
      : submissions_(submissions),
        where_{printable_line(display_path(submissions))},
        options_(std::move(options)),
        names_(course, graded, options_.libraries),
        problems_(graded) {
    append(problems_, course.problems);
    if (options_.names.encoding.empty()) options_.names.encoding = course.encoding;
    options_.rules.encoding = course.encoding;
  }

  Class scan() {
    std::vector<Portfolio> portfolios = find_portfolios(list());
    if (portfolios.empty()) {
      throw Error(
          where_,
          found_.layout == Layout::folders
              ? "there are no students' folders in here"
              : fmt::format("nothing in here has the layout '{}'", to_string(found_.layout)),
          "Give a course site's download, or lay the class out as <student>/<problem>.<ext> "
          "or <student>/<problem>/, in folders that are not links. With one --problem, "
          "<student>.<ext> will do.");
    }
    std::ranges::sort(portfolios, [](const Portfolio& left, const Portfolio& right) {
      const bool is_same = left.student.name == right.student.name;
      return is_same ? natural_less(left.student.id, right.student.id)
                     : natural_less(left.student.name, right.student.name);
    });
    unpack_students_files(portfolios);
    for (Portfolio& portfolio : portfolios) {
      std::ranges::stable_sort(portfolio.uploads, {}, [](const Upload& upload) {
        return upload.time.value_or(course::Timestamp{}).since_epoch;
      });
      if (options_.commits) take_commits(portfolio, *options_.commits);
      for (Upload& upload : portfolio.uploads) {
        follow_links(upload.items, portfolio.folder);
        const Bytes before = unpacked_size(upload.items);
        open_archives(upload.items, spool_, options_.names);
        const Bytes after = unpacked_size(upload.items);
        if (after > before) count_unpacked(portfolio, {after.count - before.count});
        found_.has_times = found_.has_times || (upload.time && upload.commit.empty());
      }
      found_.students.push_back(match_portfolio(portfolio, names_, options_.rules, found_));
      if (guessed_names_ && has_other_letters(portfolio)) {
        guessed_names_->students.push_back(portfolio.student.id);
      }
      portfolio = {};
    }
    if (guessed_names_) found_.doubts.insert(found_.doubts.begin(), *guessed_names_);
    drop_repeated_remarks(found_.unmatched);
    offer_problem_names(found_, problems_);
    return std::move(found_);
  }

 private:
  std::vector<Item> list() {
    if (folder_exists(submissions_)) return list_disk();
    if (!path_exists(submissions_)) {
      throw Error(where_, "there is no such folder or archive",
                  "Give the download, or the folder that holds the students' folders.");
    }
    const std::string name = submissions_.filename();
    if (!file_exists(submissions_) || names_.language(name) != nullptr) {
      throw Error(where_, "this is not a folder or an archive of students",
                  "For one submission, use judge run.");
    }
    packed_.emplace([this] { return ArchiveReader(submissions_); }, spool_);
    std::vector<Item> items = list_packed();
    doubt_guessed_names(packed_->encoding());
    // Entries that lead out of the archive belong to no student, and must not create one named
    // "..".
    std::erase_if(items, [&](const Item& item) {
      if (item.kind != Item::Kind::outside) return false;
      found_.doubts.push_back(refusal_doubt(item.shown, item.refusal + ", and was left out"));
      return true;
    });
    return items;
  }

  std::vector<Item> list_packed() {
    given_.count = fs::file_size(submissions_);
    const bool is_zip = start_of_file(submissions_).starts_with("PK\3");
    // A zip's huge file can be skipped for free. In other archives, skipping it means unpacking it.
    const Bytes size = is_zip ? gib(1024) : class_allowance(given_);
    try {
      return packed_->list({most_class_files, size, true}, options_.names);
    } catch (const Error& error) {
      if (!error.where().file.empty() || !error.remedy().empty()) throw;
      throw Error(where_, error.message(),
                  "If you trust it, unpack it yourself and give the folder.");
    }
  }

  std::vector<Item> list_disk() {
    std::vector<Item> items =
        list_class_folder(fs::canonical(submissions_), problems_, options_.out, found_.unmatched);
    std::vector<std::string> paths;
    paths.reserve(items.size());
    for (const Item& item : items) {
      paths.push_back(item.path);
      if (item.kind == Item::Kind::file) given_ = given_ + item.content->size;
    }
    const Encoding encoding =
        find_name_encoding(paths, options_.names.expected, options_.names.encoding);
    // A stray byte on disk is as likely to be damage as a letter.
    if (encoding.is_guess && std::ranges::all_of(paths, has_only_stray_bytes)) return items;
    doubt_guessed_names(encoding);
    for (Item& item : items) {
      item.shown = decode_name(item.path, encoding.name);
      if (std::exchange(item.path, item.shown) == item.shown) continue;
      item.repairs.push_back(fmt::format("Names were read as {}.", encoding.name));
    }
    return items;
  }

  void doubt_guessed_names(const Encoding& encoding) {
    if (!encoding.is_guess) return;
    guessed_names_ =
        Doubt{.cause = "The encoding of names was guessed",
              .path = submissions_.filename(),
              .reason = "some names are not UTF-8, and were " +
                        (encoding.name.empty() ? "left as they are" : "read as " + encoding.name),
              .remedy =
                  "If they look wrong, give --name-encoding, or a line such as 'encoding: CP850' "
                  "in judge.yaml."};
  }

  std::vector<Portfolio> find_portfolios(const std::vector<Item>& items) {
    const ClassRoot root =
        find_class_root(items, names_, options_.layout, options_.rules.any_source, where_);
    found_.layout = root.layout;
    found_.root = root.path;
    std::set<std::string> beside;
    for (const Item& item : items) {
      if (item.path.starts_with(root.path) || root.path.starts_with(item.path)) continue;
      const auto shared = std::ranges::mismatch(item.path, root.path).in1 - item.path.begin();
      const size_t slash = item.path.find('/', static_cast<size_t>(shared));
      beside.insert(slash == std::string::npos ? item.path : item.path.substr(0, slash + 1));
    }
    for (const std::string& path : beside) {
      if (root.layout == Layout::lemon || is_hidden(path)) continue;
      found_.unmatched.push_back({path, "outside " + root.path + ", which holds the class"});
    }
    const Children children = children_of(items, root.path);
    const Fetch fetch = [&](const std::vector<Content*>& contents) {
      if (packed_) packed_->unpack(contents);
    };
    switch (root.layout) {
      case Layout::folders:
      case Layout::lemon:
        return read_student_folders(children, root, names_, found_.unmatched);
      case Layout::gradescope:
        return read_gradescope_download(children, root.path, fetch, found_);
      case Layout::canvas:
        return read_named_download(children, root.path, fetch, found_,
                                   options_.known_people ? options_.known_people() : KnownPeople());
      default:
        return read_named_download(children, root.path, fetch, found_);
    }
  }

  void unpack_students_files(std::vector<Portfolio>& portfolios) {
    if (!packed_) return;
    std::set<Content*> wanted;
    for (Portfolio& portfolio : portfolios) {
      for (Upload& upload : portfolio.uploads) {
        Bytes size;
        for (Content* content : Allowance{}.admit(upload.items)) {
          // The members of a group share their files, which are counted only once.
          if (wanted.insert(content).second) size = size + content->size;
        }
        count_unpacked(portfolio, size);
      }
    }
    packed_->unpack({wanted.begin(), wanted.end()});
  }

  void take_commits(Portfolio& portfolio, const WantedCommits& wanted) {
    const auto own = wanted.find(portfolio.student.id);
    read_commits(portfolio, own != wanted.end() ? own->second : std::set<std::string>{""}, spool_);
  }

  void count_unpacked(const Portfolio& portfolio, Bytes size) {
    unpacked_ = unpacked_ + size;
    if (size > largest_upload_.first) largest_upload_ = {size, portfolio.student.label()};
    if (unpacked_ <= class_allowance(given_)) return;
    throw Error(
        where_, "the class unpacks to more than " + to_string(class_allowance(given_)),
        fmt::format("Take out the largest uploads, such as the {} of {}.",
                    to_string(largest_upload_.first), printable_line(largest_upload_.second)));
  }

  const fs::path& submissions_;
  Location where_;
  ScanOptions options_;
  FileNames names_;
  std::vector<CourseProblem> problems_;
  std::shared_ptr<Spool> spool_ = std::make_shared<Spool>();
  /// Empty for a folder.
  std::optional<Packed> packed_;
  /// The size of the class as it was given, and of what has been unpacked from it.
  Bytes given_;
  Bytes unpacked_;
  std::pair<Bytes, std::string> largest_upload_;
  std::optional<Doubt> guessed_names_;
  Class found_;
};

}  // namespace

Class scan_class(const fs::path& submissions, const Course& course,
                 const std::vector<CourseProblem>& graded, const ScanOptions& options) {
  const fs::path records = records_file_in(submissions);
  if (options.layout ? options.layout != Layout::server : !file_exists(records))
    return ClassScanner(submissions, course, graded, options).scan();
  if (!options.rules.choices.empty()) {
    throw Error(options.rules.choices.front().where,
                "'file' does not apply to work that was handed in to judge serve",
                "There each student chose the problem. Remove 'file', or give a 'score'.");
  }
  return read_served_class(records, course, graded, options.assignment);
}

void require_hand_ins(const Class& found, const fs::path& submissions,
                      const std::vector<CourseProblem>& graded) {
  // A repository that was refused, or has only late commits, counts as work here, because "Needs a
  // look" explains it.
  const auto has_work = [](const Student& each) {
    return each.has_handed_in() || !each.history.refusal.empty() || each.history.is_all_late;
  };
  if (std::ranges::any_of(found.students, has_work)) return;
  std::vector<std::string> remedy = {
      "Check the folder, and name the problems with --assignment or --problem. --dry-run shows "
      "what "
      "was found."};
  constexpr size_t most_sentences = 6;
  for (const Doubt& doubt : found.doubts) {
    const std::string sentence = printable_line(doubt.remedy);
    if (doubt.kind == Doubt::Kind::unjudged_source && !sentence.empty() &&
        !contains(remedy, sentence) && remedy.size() < most_sentences) {
      remedy.push_back(sentence);
    }
  }
  throw Error({printable_line(display_path(submissions))},
              fmt::format("nothing in here is for {}", shorten(join(ids_of(graded), " or "), 200)),
              join(remedy, " "));
}

}  // namespace judge::classroom
