#include "classroom/roster/roster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/strings.hpp"
#include "base/units.hpp"
#include "classroom/roster/names.hpp"
#include "classroom/roster/worksheet.hpp"

namespace judge::classroom {
namespace {

enum class Role { id, name, first, last, email, group };

/// Compared as plain keys, so without case, accents, spaces and punctuation.
constexpr std::pair<Role, std::string_view> header_spellings[] = {
    {Role::id,
     "id sid uid studentid studentno studentnr studentnumber idnumber idno userid user username "
     "login loginid netid sisuserid sisloginid sisid canvasid canvasuserid integrationid "
     "identifier folder "
     "github githubusername githublogin rosteridentifier rollno rollnumber regno "
     "registrationnumber candidatenumber matriculationnumber matrikelnummer matrikelnr idnummer "
     "anmeldename benutzername identifiant numérodidentification numéroétudiant matricule "
     "matrícula matricola númerodeid usuario studentnummer 学号 學號 考号 准考证号 用户名 학번 "
     "学籍番号"},
    {Role::name,
     "name names fullname student students studentname studentfullname displayname sortablename "
     "lastfirst lastnamefirstname namelastfirst pupil learner vollständigername nomcomplet "
     "nombrecompleto nomecompleto naam volledigenaam 姓名 全名 氏名 名前 성명 фио"},
    {Role::first,
     "first firstname firstnames givenname givennames forename forenames fname studentfirstname "
     "vorname prénom nombre nombres nome voornaam 名 名字 이름 имя"},
    {Role::last,
     "last lastname surname familyname lname studentlastname nachname familienname nom "
     "nomdefamille apellido apellidos cognome sobrenome achternaam 姓 姓氏 성 фамилия"},
    {Role::email,
     "email mail emailaddress emailid studentemail emailadresse emailadres courriel "
     "adressedecourriel correo correoelectrónico 邮箱 电子邮件 メールアドレス 이메일"},
    {Role::group,
     "group groups groupname team teams teamname gruppe gruppen groupe groupes équipe grupo grupos "
     "equipo gruppo gruppi groep groepen 小组 群組 グループ 그룹 группа группы"}};

using RoleColumns = std::map<Role, std::vector<size_t>>;

RoleColumns roles_in(const SheetRow& row) {
  static const std::map<std::string, Role> roles = [] {
    std::map<std::string, Role> all;
    for (const auto& [role, spellings] : header_spellings) {
      for (const std::string& word : split_words(spellings)) all[plain_key(word)] = role;
    }
    return all;
  }();
  RoleColumns columns;
  for (size_t column = 0; column < row.cells.size(); ++column) {
    const auto found = roles.find(plain_key(row.at(column)));
    if (found != roles.end()) columns[found->second].push_back(column);
  }
  return columns;
}

/// "Participant 12", in any language, as the words and the number. Empty if it is not like that.
std::pair<std::string, std::string> split_identifier(const std::string& text) {
  const size_t digits = text.find_first_of("0123456789");
  if (digits == std::string::npos || digits < 6 ||
      !std::ranges::all_of(text.substr(digits), is_digit)) {
    return {};
  }
  return {text.substr(0, digits), text.substr(digits)};
}

bool looks_like_email(const std::string& text) {
  const size_t at = text.find('@');
  return at != std::string::npos && at > 0 && !contains(text, ' ');
}

/// The row with the most headers that we know. In a language that we do not know, it is the row
/// above the first e-mail address or Moodle identifier.
size_t find_header(const Sheet& sheet) {
  constexpr size_t most_title_rows = 30;
  std::optional<size_t> best;
  size_t most = 0;
  for (size_t index = 0; index < std::min(sheet.rows.size(), most_title_rows); ++index) {
    const SheetRow& row = sheet.rows[index];
    RoleColumns roles = roles_in(row);
    roles.erase(Role::group);
    if (roles.size() > most) std::tie(best, most) = std::pair(index, roles.size());
    const auto is_email = [](const SheetCell& cell) { return looks_like_email(cell.text); };
    const bool is_person = row.cells.size() > 4 && (std::ranges::any_of(row.cells, is_email) ||
                                                    !split_identifier(row.at(0)).first.empty());
    if (!best && index > 0 && is_person && sheet.rows[index - 1].cells.size() == row.cells.size()) {
      best = index - 1;
    }
  }
  if (best) return *best;
  throw Error({sheet.file}, sheet.rows.empty() ? "this file is empty" : "no row names the columns",
              "Start with a header such as 'id,name,email'. One of the three is enough.");
}

/// Removes the marks that make a spreadsheet keep a cell as text: ="007" and '007.
std::string as_typed(std::string text) {
  if (text.size() > 2 && text.starts_with("=\"") && text.ends_with('"')) {
    return text.substr(2, text.size() - 3);
  }
  if (text.size() > 1 && text[0] == '\'' && is_digit(text[1])) text.erase(0, 1);
  return join(split_words(text), " ");
}

/// An id that a spreadsheet took for an amount, "1,001" or "1.001", as its digits. Else empty.
std::string without_thousands(const std::string& id) {
  const size_t first = id.find_first_not_of("0123456789");
  if (first == 0 || first > 3 || !contains(std::string_view(",. '"), id[first])) return {};
  const std::vector<std::string> groups = split(id, id[first]);
  const auto is_three_digits = [](const std::string& group) {
    return group.size() == 3 && std::ranges::all_of(group, is_digit);
  };
  return std::all_of(groups.begin() + 1, groups.end(), is_three_digits) ? join(groups, "") : "";
}

/// Chinese, Japanese and Korean names have the family name first, and no space.
std::string whole_name(const std::string& first, const std::string& last) {
  const auto is_east_asian = [](const std::string& part) {
    return !part.empty() && static_cast<unsigned char>(part[0]) >= 0xE3;
  };
  if (is_east_asian(first) && is_east_asian(last)) return last + first;
  return std::string(trim(first + " " + last));
}

bool is_points_label(const SheetCell& cell) { return plain_key(cell.text) == "pointspossible"; }

/// Whether the row is a line of dashes or a row of sums.
bool is_nobody(const Person& person) {
  const std::string key = plain_key(person.label());
  const size_t facts =
      person.ids.size() + !person.name.empty() + !person.email.empty() + !person.lms_id.empty();
  // A row of totals may have a sum under the id too. Mean can be a person's name, so that row is
  // dropped only if it has nothing else that identifies someone.
  const bool is_sum = person.email.empty() && (key == "total" || key == "totals");
  return key.empty() || is_sum || (facts == 1 && (key == "mean" || key == "average"));
}

size_t identifier_column(const Roster& roster) {
  return roster.column_titled("identifier").value_or(0);
}

/// In another language, Canvas's row of points is still at the top, with numbers and with no ids.
bool is_renamed_points_row(const Roster& roster, size_t index) {
  const std::optional<size_t> id = roster.column_titled("id");
  const std::optional<size_t> section = roster.column_titled("section");
  if (!id || !section || *id > *section || roster.points_row || index > roster.header + 2)
    return false;
  const SheetRow& row = roster.sheet.rows[index];
  bool has_number = false;
  for (size_t column = *id; column < row.cells.size(); ++column) {
    if (column <= *section && !row.at(column).empty()) return false;
    has_number = has_number || parse_sheet_number(row.at(column));
  }
  return has_number;
}

/// Lists the rows that stand for people, and passes over those that Canvas puts above them.
void find_people(Roster& roster, const RoleColumns& roles) {
  Sheet& sheet = roster.sheet;
  const size_t width = roster.titles().cells.size();
  for (size_t index = roster.header + 1; index < sheet.rows.size(); ++index) {
    SheetRow& row = sheet.rows[index];
    if (std::ranges::any_of(row.cells, is_points_label) || is_renamed_points_row(roster, index)) {
      roster.points_row = index;
      continue;
    }
    if (row.at(0) == roster.titles().at(0) && roles_in(row) == roles) continue;
    if (width == 1 && row.cells.size() == 2) {
      // A list of names alone needs no quotes around "Doe, Jane".
      row.cells = {{row.at(0) + ", " + row.at(1), row.cells[0].begin, row.cells[1].end}};
    }
    for (size_t column = width; column < row.cells.size(); ++column) {
      if (row.at(column).empty()) continue;
      throw Error(sheet.where(index),
                  fmt::format("this row has {} cells, but the header has {}", column + 1, width),
                  fmt::format("Put quotes around a cell that holds '{}'.", sheet.separator));
    }
    roster.people.push_back({.row = index});
  }
}

/// Empty unless the sheet is a Moodle worksheet. Rows that were added to it are left out.
std::optional<Roster> as_worksheet(Roster roster) {
  const size_t rows = roster.people.size();
  if (rows == 0 || roster.titles().cells.size() < 4) return std::nullopt;
  const size_t identifier = identifier_column(roster);
  const auto word_of = [&](const Person& person) {
    return split_identifier(roster.cell(person, identifier)).first;
  };
  std::erase_if(roster.people, [&](const Person& person) { return word_of(person).empty(); });
  if (roster.people.size() * 2 < rows) return std::nullopt;
  const std::string word = word_of(roster.people.front());
  const auto has_word = [&](const Person& person) { return word_of(person) == word; };
  // Logins such as student01 look like identifiers too. With any word but "Participant", the sheet
  // must therefore also have a worksheet's columns.
  const bool has_shape = roster.titles().cells.size() >= 7 && worksheet_maximum_column(roster);
  if (!std::ranges::all_of(roster.people, has_word) ||
      (plain_key(word) != "participant" && !has_shape)) {
    return std::nullopt;
  }
  roster.site = Layout::moodle;
  return roster;
}

/// Finds by their place and content the columns whose headers are in a language we do not know.
void complete_roles(const Roster& roster, RoleColumns& roles) {
  for (size_t column = 0; column < roster.titles().cells.size(); ++column) {
    if (!roles.contains(Role::email) && roster.every_cell(column, looks_like_email)) {
      roles[Role::email] = {column};
    }
  }
  const size_t email = roles.contains(Role::email) ? roles[Role::email][0] : 0;
  const bool has_name =
      roles.contains(Role::name) || roles.contains(Role::first) || roles.contains(Role::last);
  if (roster.site == Layout::moodle) {
    if (!has_name && email > 1) roles[Role::name] = {1};
    if (roles.contains(Role::id)) std::erase(roles[Role::id], identifier_column(roster));
  } else if (!has_name && email == 5) {
    // Moodle's gradebook: first name, last name, ID number, institution, department, e-mail.
    roles.insert({{Role::first, {0}}, {Role::last, {1}}, {Role::id, {2}}});
  } else if (roles.contains(Role::name) && roles.contains(Role::first) &&
             !roles.contains(Role::last)) {
    // "Name" beside "First name" is the family name, unless it holds the first name too.
    const auto is_whole = [&](const Person& person) {
      return roster.cell(person, roles[Role::name][0])
                 .find(roster.cell(person, roles[Role::first][0])) != std::string::npos;
    };
    if (!std::ranges::all_of(roster.people, is_whole)) {
      roles[Role::last] = std::exchange(roles[Role::name], {});
    }
  }
}

/// Finds the column of teams, which in any language lies between the status and the grade. Moodle
/// names a team's folder like a student's, so its number could be taken for a participant's.
void find_team_column(const Roster& roster, const std::vector<std::string>& names,
                      RoleColumns& roles) {
  std::set<std::string> folders;
  for (const std::string& name : names) folders.insert(plain_key(name));
  folders.erase("");
  const auto is_no_folder = [&](const std::string& text) {
    return !folders.contains(plain_key(text));
  };
  const size_t maximum = worksheet_maximum_column(roster).value_or(0);
  for (size_t column = 2; column < maximum; ++column) {
    const auto has_column = [&](const auto& role) { return contains(role.second, column); };
    if (!roles.contains(Role::group) && std::ranges::none_of(roles, has_column) &&
        !roster.every_cell(column, is_no_folder)) {
      roles[Role::group] = {column};
    }
  }
}

void describe_person(const Roster& roster, RoleColumns& roles, Person& person) {
  const auto first_of = [&](Role role) {
    return roles[role].empty() ? "" : as_typed(roster.cell(person, roles[role][0]));
  };
  person.name = first_of(Role::name);
  if (person.name.empty()) person.name = whole_name(first_of(Role::first), first_of(Role::last));
  person.email = first_of(Role::email);
  for (const size_t column : roles[Role::group]) {
    const std::string cell = as_typed(roster.cell(person, column));
    if (!plain_key(cell).empty()) person.groups.push_back(cell);
  }
  if (roster.site == Layout::moodle) {
    person.lms_id = split_identifier(roster.cell(person, identifier_column(roster))).second;
  }
  for (const size_t column : roles[Role::id]) {
    std::string id = as_typed(roster.cell(person, column));
    if (plain_key(roster.titles().at(column)).starts_with("github")) {
      // GitHub Classroom's `name` is that of a profile, and is often empty.
      if (person.name.empty() && !person.ids.empty()) person.name = person.ids.front();
      person.github = id = id.substr(id.starts_with('@') ? 1 : 0);
    }
    const std::string digits = without_thousands(id);
    if (roster.site == Layout::canvas && plain_key(roster.titles().at(column)) == "id") {
      person.lms_id = digits.empty() ? id : digits;
    } else if (!id.empty()) {
      // Some countries do write their ids with points, so both spellings count.
      person.ids.push_back(std::move(id));
      if (!digits.empty()) person.ids.push_back(digits);
    }
  }
}

bool is_canvas_export(const Roster& roster) {
  return roster.column_titled("id") && roster.column_titled("section") &&
         (roster.points_row || roster.column_titled("sisloginid") ||
          roster.column_titled("sisuserid"));
}

}  // namespace

std::string Person::label() const {
  if (!name.empty()) return name;
  if (!ids.empty()) return ids.front();
  return email.empty() ? lms_id : email;
}

std::vector<std::string> groups_of(const Person& person) {
  constexpr size_t longest_run = 3;
  std::vector<std::string> names;
  for (const std::string& cell : person.groups) {
    names.push_back(cell);
    const std::vector<std::string> parts =
        split(replace_all(replace_all(cell, ";", ","), "|", ","), ',');
    for (size_t first = 0; first < parts.size(); ++first) {
      std::string run;
      for (size_t next = first; next < std::min(parts.size(), first + longest_run); ++next) {
        run += (next == first ? "" : ",") + parts[next];
        if (trim(run) != cell) names.emplace_back(trim(run));
      }
    }
  }
  return names;
}

std::optional<std::size_t> Roster::column_titled(std::string_view key) const {
  for (size_t column = 0; column < titles().cells.size(); ++column) {
    if (plain_key(titles().at(column)) == key) return column;
  }
  return std::nullopt;
}

std::optional<double> parse_sheet_number(std::string_view text) {
  const size_t mark = text.find_last_of(".,");
  if (mark == std::string_view::npos) return parse_number(text);
  const std::string_view thousands = text[mark] == '.' ? "," : ".";
  return parse_number(replace_all(text, thousands, ""));
}

Roster read_roster(const fs::path& path, const Class& students, const std::string& encoding) {
  std::vector<std::string> names = transformed(students.students, &Student::name);
  std::vector<std::string> expected = names;
  for (const auto& [role, spellings] : header_spellings) expected.emplace_back(spellings);
  Roster roster{.sheet = read_sheet(path, encoding, expected)};
  roster.header = find_header(roster.sheet);
  RoleColumns roles = roles_in(roster.titles());
  find_people(roster, roles);
  if (is_canvas_export(roster)) roster.site = Layout::canvas;
  if (auto worksheet = as_worksheet(roster)) roster = std::move(*worksheet);
  complete_roles(roster, roles);
  if (roster.site == Layout::moodle) find_team_column(roster, names, roles);
  roster.has_groups = roles.contains(Role::group);
  for (Person& person : roster.people) describe_person(roster, roles, person);
  std::erase_if(roster.people, is_nobody);
  if (roster.people.empty()) {
    throw Error(roster.sheet.where(roster.header), "there are no students below this header",
                "Give each a row, with a name, an id or an e-mail address.");
  }
  for (const auto& [role, columns] : roles) {
    append(roster.identity_columns, columns);
  }
  return roster;
}

}  // namespace judge::classroom
