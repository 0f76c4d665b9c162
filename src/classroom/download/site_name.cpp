#include "classroom/download/site_name.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>
#include <utility>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "base/units.hpp"
#include "classroom/roster/names.hpp"

namespace judge::classroom {
namespace {

using Readings = std::vector<SiteName>;

/// Keeps the readings that pass the test, unless none does.
void prefer(Readings& readings, const auto& test) {
  if (readings.size() < 2 || std::ranges::none_of(readings, test)) return;
  std::erase_if(readings, [&](const SiteName& reading) { return !test(reading); });
}

bool is_word_for_a_group(const std::string& name) {
  const std::string key = plain_key(name);
  return std::ranges::any_of(split_words("team group grup groep equip pair"),
                             [&](const std::string& word) { return contains(key, word); });
}

/// Uses all the names in one download to decide between the readings of an ambiguous one.
class CanvasNumbers {
 public:
  explicit CanvasNumbers(const std::vector<Readings>& files) {
    const auto is_sure = [](const Readings& file) {
      return file.size() == 1 && file[0].serial > 0;
    };
    const bool has_sure_ones = std::ranges::any_of(files, is_sure);
    for (const Readings& file : files) {
      if (file.size() == 1) sure_names_[file[0].id] = file[0].name;
      for (const SiteName& reading : file) {
        ++uses_[reading.serial];
        uploads_[{reading.name, reading.id}].insert(reading.serial);
        users_[reading.name].insert(reading.id);
        if (reading.serial > 0 && (is_sure(file) || !has_sure_ones)) {
          landmarks_.emplace(reading.serial, file.front().id);
        }
      }
    }
  }

  void narrow(Readings& readings, const KnownPeople& known) const {
    // A user id goes with only one name, and an attachment's number with only one file.
    prefer(readings, [&](const SiteName& each) {
      return !sure_names_.contains(each.id) || sure_names_.at(each.id) == each.name;
    });
    prefer(readings, [&](const SiteName& each) { return sure_names_.contains(each.id); });
    prefer(readings, [&](const SiteName& each) {
      return uploads_.at({each.name, each.id}).size() > 1;
    });
    prefer(readings,
           [&](const SiteName& each) { return known.names.contains(plain_key(each.name)); });
    prefer(readings, [&](const SiteName& each) { return known.ids.contains(id_key(each.id)); });
    prefer(readings,
           [&](const SiteName& each) { return each.serial == 0 || uses_.at(each.serial) == 1; });
    // Three users who seem to share a name are really groups, such as team_1, team_2 and team_3.
    prefer(readings, [&](const SiteName& each) { return users_.at(each.name).size() < 3; });
    if (readings.size() < 2) return;
    prefer_near_attachments(readings);
  }

 private:
  /// Attachments are numbered as they come, so those of one assignment lie close together.
  void prefer_near_attachments(Readings& readings) const {
    constexpr double clearly_further = 20;
    const std::string owner = readings.front().id;
    const auto distance = [&](const SiteName& reading) {
      double least = std::numeric_limits<double>::infinity();
      for (const auto& [serial, id] : landmarks_) {
        const auto gap = std::max(serial, reading.serial) - std::min(serial, reading.serial);
        if (id != owner) least = std::min(least, static_cast<double>(gap) + 1);
      }
      return least;
    };
    const double nearest = std::ranges::min(transformed(readings, distance));
    // The nearest number is trusted only if it is also near in proportion to its size.
    const auto is_near = [&](const SiteName& each) {
      return distance(each) == nearest && nearest * 4 < static_cast<double>(each.serial);
    };
    const auto has_no_attachment = [](const SiteName& each) { return each.serial == 0; };
    if (std::ranges::none_of(readings, is_near)) return prefer(readings, has_no_attachment);
    prefer(readings,
           [&](const SiteName& each) { return distance(each) < nearest * clearly_further; });
  }

  std::map<std::string, std::string> sure_names_;
  /// How many files may have each attachment's number.
  std::map<std::uint64_t, int> uses_;
  /// The attachments that each name and id may have, and the ids that each name may have.
  std::map<std::pair<std::string, std::string>, std::set<std::uint64_t>> uploads_;
  std::map<std::string, std::set<std::string>> users_;
  /// The attachments to measure nearness against, each with the first possible user id in its
  /// file's name. If every name is ambiguous, these are all the numbers that may be attachments.
  std::multimap<std::uint64_t, std::string> landmarks_;
};

}  // namespace

bool is_site_number(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

std::string join_first(const std::vector<std::string>& parts, std::size_t count) {
  return join({parts.begin(), parts.begin() + static_cast<std::ptrdiff_t>(count)}, "_");
}

std::vector<SiteName> canvas_readings(const std::string& text) {
  if (text.ends_with('/') || text.starts_with('.')) return {};
  const std::vector<std::string> parts = split(text, '_');
  const size_t anon = parts[0] == "LATE" ? 1 : 0;
  Readings readings;
  for (size_t at = 1; at + 1 < parts.size(); ++at) {
    const bool is_anonymous = at == anon + 1 && parts[anon] == "anon";
    const std::string& next = parts[at + 1];
    const bool is_last = at + 2 == parts.size();
    if ((!is_anonymous && !is_site_number(parts[at])) ||
        (is_last ? next != "text.html" && next != "link.html" : !is_site_number(next))) {
      // Canvas leaves no number between two underscores in a name, so the rest is the file's.
      if (!readings.empty()) break;
      continue;
    }
    SiteName site{.late = parts[at - 1] == "LATE" || (is_anonymous && anon == 1)};
    if (is_anonymous) {
      site.id = site.name = "anon_" + parts[at];
    } else {
      site.id = site.lms_id = parts[at];
      site.name = join_first(parts, at - (site.late ? 1 : 0));
    }
    if (is_last) {
      site.kind = next == "text.html" ? SiteName::Kind::typed_text : SiteName::Kind::link;
    } else {
      site.serial = static_cast<std::uint64_t>(parse_integer(next).value_or(0));
      site.file_start = join_first(parts, at + 2).size() + 1;
    }
    if (site.late || is_anonymous) return {site};
    readings.push_back(std::move(site));
  }
  // Canvas's own numbers have no leading 0, unlike those that people write in team_01 or 01_sum.py.
  prefer(readings, [&](const SiteName& each) {
    return !each.id.starts_with('0') && text[each.name.size() + each.id.size() + 2] != '0';
  });
  return readings;
}

std::vector<std::vector<SiteName>> read_canvas_names(const std::vector<std::string>& texts,
                                                     const KnownPeople& known) {
  std::vector<Readings> files = transformed(texts, canvas_readings);
  const CanvasNumbers numbers(files);
  for (Readings& readings : files) {
    numbers.narrow(readings, known);
    if (readings.size() < 2) continue;
    const SiteName& first = readings[0];
    if (is_word_for_a_group(first.name) ||
        (first.id.size() == 1 && first.serial < readings[1].serial)) {
      std::swap(readings[0], readings[1]);
    }
  }
  return files;
}

std::string moodle_prefix(const std::string& name, const std::string& number) {
  if (number.find_first_not_of('0') == std::string::npos) return {};
  std::string shown = replace_all(replace_all(printable_line(name), "_", " "), "/", " ");
  // Moodle passes over a file whose name starts with one of these.
  shown.erase(0, shown.find_first_not_of(".~"));
  return fmt::format("{}_{}_assignsubmission_file_", shown, number);
}

}  // namespace judge::classroom
