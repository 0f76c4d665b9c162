#include "engine/unit/python_misfit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <regex>
#include <set>

#include "base/strings.hpp"
#include "engine/build/misfit.hpp"
#include "language/python.hpp"
#include "language/scanner.hpp"
#include "package/unit_tests.hpp"

namespace judge::engine {
namespace {

using language::Declaration;

constexpr std::string_view secret_tests = "the secret tests";

/// What an exception says. Its words may be a secret test's, or chosen by the student.
struct Complaint {
  Mismatch mismatch = Mismatch::missing;
  /// The class that it is about. Empty for what a module defines.
  std::string owner;
  /// Any one of them would do.
  std::vector<std::string> names;
};

struct ComplaintWords {
  std::regex pattern;
  /// "$1" and "$2" stand for the pattern's groups.
  std::string owner;
  std::string names;
  Mismatch mismatch = Mismatch::missing;
};

/// The first that fits is used.
std::vector<ComplaintWords> make_complaint_words() {
  std::vector<ComplaintWords> all;
  const auto add = [&](const std::string& pattern, const std::string& owner,
                       const std::string& names, Mismatch mismatch = Mismatch::missing) {
    // A name may have any letters, and be preceded by its module or class.
    const std::string name = R"((?:\w+\.)*([^\s'.()]+))";
    all.push_back({std::regex("^" + replace_all(pattern, "NAME", name)), owner, names, mismatch});
  };
  add("ModuleNotFoundError: No module named 'NAME'", "", "$1.py", Mismatch::missing_file);
  add("ImportError: cannot import name 'NAME'", "", "$1");
  add("NameError: name 'NAME' is not defined", "", "$1");
  add("AttributeError: <?module '.* attribute 'NAME'", "", "$1");
  add("AttributeError: (?:type object |<class )?'NAME'.* attribute 'NAME'", "$1", "$2");
  add(R"(TypeError: NAME\(\) takes no arguments)", "$1", "__init__");
  add(R"(TypeError: (?:(\w+)\.)?(\w+)\(\) (?:takes|missing|got) )", "$1", "$2",
      Mismatch::parameters);
  add("TypeError: object of type 'NAME' has no len", "$1", "__len__");
  add("TypeError: argument of type 'NAME' is not", "$1", "__contains__ __iter__ __getitem__");
  add("TypeError: unhashable type: 'NAME'", "$1", "__hash__");
  add("TypeError: bad operand type for unary -: 'NAME'", "$1", "__neg__");
  add(R"(TypeError: bad operand type for abs\(\): 'NAME')", "$1", "__abs__");
  for (const auto& [words, names] : {std::pair("not iterable", "__iter__ __getitem__"),
                                     {"not subscriptable", "__getitem__"},
                                     {"item assignment", "__setitem__"},
                                     {"item deletion", "__delitem__"},
                                     {"not callable", "__call__"},
                                     {"not an iterator", "__next__"},
                                     {"not reversible", "__reversed__"},
                                     {"context manager", "__enter__ __exit__"}}) {
    add(fmt::format("TypeError: 'NAME' object .*{}", words), "$1", names);
  }
  for (const auto& [sign, names] :
       {std::pair("[<>]", "__lt__ __gt__"), {"[<>]=", "__le__ __ge__ __lt__"}}) {
    add(fmt::format("TypeError: '{}' not supported between instances of 'NAME'", sign), "$1",
        names);
  }
  for (const auto& [sign, name] : {std::pair("\\+", "add"),
                                   {"-", "sub"},
                                   {"\\*", "mul"},
                                   {"/", "truediv"},
                                   {"//", "floordiv"},
                                   {"%", "mod"},
                                   {"@", "matmul"},
                                   {"&", "and"},
                                   {"\\|", "or"},
                                   {R"(\*\* or pow\(\))", "pow"}}) {
    const std::string start =
        fmt::format(R"(TypeError: unsupported operand type\(s\) for {}=?: )", sign);
    add(start + "'(?:int|float|str)' and 'NAME'", "$1", fmt::format("__r{}__", name));
    add(start + "'NAME'", "$1", fmt::format("__{0}__ __i{0}__", name));
  }
  return all;
}

std::optional<Complaint> complaint_in(const std::string& exception) {
  static const std::vector<ComplaintWords> all = make_complaint_words();
  for (const ComplaintWords& words : all) {
    std::smatch match;
    if (!std::regex_search(exception, match, words.pattern)) continue;
    return Complaint{words.mismatch, match.format(words.owner),
                     split_words(match.format(words.names))};
  }
  return std::nullopt;
}

std::vector<Declaration> declared_in(const std::vector<File>& files) {
  std::vector<Declaration> all;
  for (const File& file : files) {
    if (language::syntax_of(file.name) != language::Syntax::python) continue;
    append(all, language::python_declarations(file));
  }
  return all;
}

const Declaration* find_declared(const std::vector<Declaration>& all, const std::string& scope,
                                 const std::string& name) {
  const auto found = std::ranges::find_if(
      all, [&](const Declaration& each) { return each.scope == scope && each.name == name; });
  return found == all.end() ? nullptr : &*found;
}

class ComplaintExplainer {
 public:
  explicit ComplaintExplainer(const Sources& sources) : tests_(*sources.unit_tests) {
    std::ranges::copy_if(sources.files, std::back_inserter(files_),
                         [&](const File& file) { return !contains(sources.included, file.name); });
    own_ = declared_in(files_);
    right_ = declared_in(tests_.reference);
  }

  std::optional<MisfitFinding> explain(const Complaint& complaint) const {
    if (complaint.mismatch == Mismatch::missing_file) return missing_file(complaint.names.front());
    if (complaint.mismatch == Mismatch::parameters) {
      const Declaration* own = find_declared(own_, complaint.owner, complaint.names.front());
      if (own == nullptr) return std::nullopt;
      return MisfitFinding{Mismatch::parameters, own->name, own->file, own->line};
    }
    // An attribute that None or a list lacks is a wrong result, and no missing declaration.
    const auto owner = std::ranges::find_if(own_, [&](const Declaration& own) {
      return own.kind == Declaration::Kind::type && own.name == complaint.owner;
    });
    if (!complaint.owner.empty() && owner == own_.end()) return std::nullopt;
    for (const std::string& name : complaint.names) {
      const Declaration* right = offered(complaint.owner, name);
      if (right == nullptr || has(complaint.owner, *right)) continue;
      if (std::optional<MisfitFinding> near = nearly(complaint.owner, *right)) return near;
      if (complaint.owner.empty()) return MisfitFinding{Mismatch::missing, name};
      return MisfitFinding{Mismatch::missing, name, owner->file, owner->line};
    }
    return std::nullopt;
  }

 private:
  std::optional<MisfitFinding> missing_file(const std::string& name) const {
    const auto is_it = [&](const File& file) { return fs::path(file.name).filename() == name; };
    if (std::ranges::none_of(tests_.reference, is_it) || std::ranges::any_of(files_, is_it) ||
        !is_used(fs::path(name).stem())) {
      return std::nullopt;
    }
    return MisfitFinding{Mismatch::missing, name};
  }

  /// The reference's declaration of this name, or null. Only names that the tests use are offered,
  /// and special methods, so the reference's helpers stay secret.
  const Declaration* offered(const std::string& owner, const std::string& name) const {
    if (!(name.starts_with("__") && name.ends_with("__")) && !is_used(name)) return nullptr;
    if (const Declaration* right = find_declared(right_, owner, name)) return right;
    // The class may inherit it.
    const auto found = std::ranges::find_if(
        right_, [&](const Declaration& right) { return right.is_member && right.name == name; });
    const bool may_inherit = !owner.empty() && find_declared(right_, "", owner) != nullptr;
    return may_inherit && found != right_.end() ? &*found : nullptr;
  }

  /// Whether the teacher's code has the name, perhaps in a string as getattr and mocks need it.
  bool is_used(const std::string& name) const {
    bool found = false;
    const auto names_it = [&](const language::Token& token) {
      if (token.kind != language::Token::Kind::string) return token.text == name;
      return contains(split(token.content(), '.'), name);
    };
    for (const auto* files : {&tests_.secret.files, &tests_.common}) {
      for (const File& file : *files) {
        if (language::syntax_of(file.name) != language::Syntax::python) continue;
        language::for_each_line(file.content, language::Syntax::python, [&](language::Line line) {
          found = found || std::ranges::any_of(line, names_it);
        });
      }
    }
    return found;
  }

  /// Whether the student has it where it belongs, so that the exception has another cause.
  bool has(const std::string& owner, const Declaration& right) const {
    return std::ranges::any_of(own_, [&](const Declaration& own) {
      if (own.name != right.name) return false;
      if (right.is_member) return own.scope == owner || own.scope == right.scope;
      return !own.is_member && fs::path(own.file).filename() == fs::path(right.file).filename();
    });
  }

  /// A declaration of the student's that was probably meant as it.
  std::optional<MisfitFinding> nearly(const std::string& owner, const Declaration& right) const {
    for (const Declaration& own : own_) {
      const bool is_same = own.name == right.name;
      if (is_same && (!own.is_member || !right.is_member) &&
          (own.is_member == right.is_member || !find_declared(right_, own.scope, own.name))) {
        return MisfitFinding{Mismatch::elsewhere, right.name, own.file, own.line};
      }
      if (own.scope == owner && own.kind == right.kind && is_misspelling(own.name, right.name) &&
          find_declared(right_, right.scope, own.name) == nullptr &&
          // Special methods are all much alike.
          !(own.name.starts_with("__") && own.name.ends_with("__"))) {
        return MisfitFinding{Mismatch::misspelt, right.name, own.file, own.line};
      }
    }
    return std::nullopt;
  }

  const package::UnitTests& tests_;
  std::vector<File> files_;
  std::vector<Declaration> own_;
  std::vector<Declaration> right_;
};

}  // namespace

std::vector<std::string> python_misfit_notes(const Sources& sources,
                                             const std::vector<TestResult>& tests) {
  if (!sources.unit_tests || language::syntax_of(sources.main) != language::Syntax::python) {
    return {};
  }
  const ComplaintExplainer explainer(sources);
  std::set<std::string> seen;
  std::vector<std::string> notes;
  for (const TestResult& test : tests) {
    // The message of such a case is its exception, and then the student's calls that led to it.
    if (test.verdict != Verdict::rte || test.full_feedback || notes.size() == most_findings ||
        !seen.insert(test.message).second) {
      continue;
    }
    const std::optional<Complaint> complaint = complaint_in(test.message);
    // A wrong call in the student's own code is a matter for the diagnosis.
    if (!complaint ||
        (complaint->mismatch == Mismatch::parameters && contains(test.message, ".py, line "))) {
      continue;
    }
    std::optional<MisfitFinding> finding = explainer.explain(*complaint);
    if (!finding) continue;
    const auto renamed = sources.handed_in_as.find(finding->file);
    if (renamed != sources.handed_in_as.end()) finding->file = renamed->second;
    const std::string note = headline_of(*finding, secret_tests) + ".";
    if (!contains(notes, note)) notes.push_back(note);
  }
  return notes;
}

}  // namespace judge::engine
