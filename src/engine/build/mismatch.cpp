#include "engine/build/mismatch.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/strings.hpp"
#include "language/language.hpp"

namespace judge::engine {
namespace {

using language::Declaration;

struct MismatchWords {
  Mismatch mismatch;
  /// {0} is the name, and {1} the code that uses it, which may be a singular or a plural.
  std::string_view sentence;
  /// What GCC, Clang, the linker or javac say in the error itself, and in its notes.
  std::vector<std::string_view> in_text;
  std::vector<std::string_view> in_details;
};

const std::vector<MismatchWords>& mismatch_words() {
  using enum Mismatch;
  static const std::vector<std::string_view> wrong_arguments{
      "no matching",        "too many arguments", "too few arguments",
      "cannot be applied",  "no suitable",        "cannot bind",
      "call of overloaded", "excess elements",    "cannot initialize a parameter"};
  static const std::vector<std::string_view> undefined{"undefined reference", "undefined symbol"};
  static const std::vector<MismatchWords> words{
      {macro,
       "the macro '{0}' changes a word in {1}. Give it another name",
       {},
       {"expansion of macro", "expanded from macro", "definition of macro", "defined here"}},
      {missing,
       "'{0}' is needed by {1}, and is missing from your code",
       {"no member", "not a member", "not declared", "not been declared", "undeclared",
        "does not name a", "unknown type", "no type named", "no template named",
        "not a namespace-name", "expected namespace name", "cannot find symbol", "does not exist",
        "incomplete type"}},
      {misspelt, "'{0}' is needed by {1}, and the name here is spelt differently"},
      {elsewhere, "'{0}' is expected in another class, namespace or package by {1}"},
      {other_kind,
       "'{0}' is used as another kind of thing by {1}: a function, a variable or a type"},
      {not_public,
       "'{0}' is not public, so it cannot be used by {1}",
       {"is private", "is protected", "a private", "a protected", "private access",
        "protected access", "is not public", "inaccessible"}},
      {not_generic,
       "'{0}' takes no type parameter, but is given one by {1}",
       {"not a template", "does not take parameters", "cannot infer type arguments"}},
      {not_static,
       "'{0}' is not static, but is used without an object by {1}",
       {"without object", "without an object", "non-static"}},
      {not_const,
       "'{0}' is not const, but is called on a const object by {1}",
       {"discards qualifiers", "not marked const"},
       {"discards qualifiers", "not marked const"}},
      {returns_nothing,
       "'{0}' returns nothing, but its result is used by {1}",
       {"'void'", "void value", "void expression", "void cannot be", "'void ", "const void"},
       {"type 'void'", "reference to 'void'", "reference to void"}},
      {deleted,
       "'{0}' is deleted, or cannot be copied, in a way that is needed by {1}",
       {"deleted"}},
      {parameters, "'{0}' has other parameters than it is called with by {1}", wrong_arguments},
      {result, "'{0}' returns another type than is expected by {1}"},
      {other_type,
       "'{0}' has, takes or returns another type than is expected by {1}",
       {"conver", "incompatible type", "cannot initialize", "invalid operands", "no match for",
        "comparison between", "bad operand", "lvalue", "not assignable", "dereferenced",
        "non-class type", "not a structure"}},
      {exceptions,
       "'{0}' declares other exceptions after 'throws' than are expected by {1}",
       {"unreported exception", "is never thrown"}},
      {no_constructor, "'{0}' has no constructor for the arguments that it is given by {1}",
       wrong_arguments},
      {no_operator,
       "'{0}' lacks an operator that is used on it by {1}",
       {"no match for", "invalid operands", "does not provide a", "no viable overloaded"}},
      {template_in_source,
       "'{0}' belongs to a template, so its body must be in the header to be used by {1}",
       undefined},
      {never_defined, "'{0}' is declared but never defined, and is needed by {1}", undefined},
      {defined_otherwise,
       "'{0}' is not defined as it is expected by {1}. Check its parameters, and that it is "
       "neither "
       "static nor inline",
       undefined},
      {not_inline,
       "'{0}' is defined in a header, and so a second time in {1}. Make it inline, or move it to a "
       "source file",
       {"multiple definition", "duplicate symbol"}},
      {no_guard,
       "this header is included more than once by {1}. Begin it with #pragma once",
       {"redefinition"}},
      {name_taken,
       "the name '{0}' is also in use in {1} or in a library. Rename yours, or remove it",
       {"redefinition", "multiple definition", "duplicate", "conflicting", "redeclared",
        "ambiguating", "reference to '"}},
      {missing_header,
       "a header that is included by {1} was not handed in. Check the names of your files",
       {"No such file", "file not found"}},
      {missing_file, "the file {0} is included by {1}, and was not handed in under that name"},
      {standard_header,
       "your header is relied on by {1} to include a standard header, and does not include it",
       {"member of 'std'", "in namespace 'std'"}},
      {line, "this line does not compile in the way that it is used by {1}"},
      {unknown, "'{0}' does not fit the way that it is used by {1}"}};
  return words;
}

bool is_callable(const Declaration& declared) {
  return declared.kind == Declaration::Kind::function ||
         declared.kind == Declaration::Kind::constructor;
}

bool takes_arguments_of(const Declaration& own, const Declaration& right) {
  const size_t given = right.parameters.size();
  return own.parameters.size() >= given &&
         own.parameters.size() - own.default_arguments <= given - right.default_arguments &&
         std::equal(right.parameters.begin(), right.parameters.end(), own.parameters.begin());
}

}  // namespace

std::vector<Mismatch> mismatches_in(const language::TracedError& error) {
  const auto holds_one = [](const std::string& text, const std::vector<std::string_view>& parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return contains(text, part); });
  };
  std::vector<Mismatch> found;
  for (const MismatchWords& words : mismatch_words()) {
    if (holds_one(error.text, words.in_text) || holds_one(error.details, words.in_details)) {
      found.push_back(words.mismatch);
    }
  }
  return found;
}

bool may_have(const Declaration& own, Mismatch mismatch) {
  using Kind = Declaration::Kind;
  using enum Mismatch;
  const bool is_type = own.kind == Kind::type;
  const bool is_linked = is_callable(own) || own.kind == Kind::variable;
  const bool has_body_in_header = language::is_header_file(own.defined_in);
  switch (mismatch) {
    case macro:
      return own.kind == Kind::macro;
    case not_public:
      return own.access != Declaration::Access::everyone;
    case not_generic:
      return !own.is_generic && (is_type || own.kind == Kind::function);
    case not_static:
      return own.is_member && !own.is_static && own.kind != Kind::constructor;
    case not_const:
      return own.kind == Kind::function && own.is_member && !own.is_const && !own.is_static;
    case returns_nothing:
      return own.kind == Kind::function && own.type == "void";
    case deleted:
      return own.is_deleted || is_type;
    case parameters:
      return is_callable(own);
    case other_type:
      return own.kind == Kind::function || own.kind == Kind::variable;
    case exceptions:
      return !own.exceptions.empty();
    case no_constructor:
    case no_operator:
      return is_type;
    case template_in_source:
      return is_linked && own.is_generic && !own.defined_in.empty() && !has_body_in_header;
    case never_defined:
      return is_linked && own.defined_in.empty();
    case defined_otherwise:
      return is_linked && !own.defined_in.empty();
    case not_inline:
      return is_linked && has_body_in_header;
    case name_taken:
      return own.kind != Kind::space;
    default:
      return false;
  }
}

std::vector<Mismatch> differences(const Declaration& own, const Declaration& right) {
  if (own.kind != right.kind) return {Mismatch::other_kind};
  std::vector<Mismatch> found;
  const auto add_if = [&](bool differs, Mismatch mismatch) {
    if (differs) found.push_back(mismatch);
  };
  const bool is_function = own.kind == Declaration::Kind::function;
  const bool has_other_type = own.type != right.type;
  add_if(own.scope != right.scope, Mismatch::elsewhere);
  add_if(own.access > right.access && own.access != Declaration::Access::package,
         Mismatch::not_public);
  add_if(!own.is_generic && right.is_generic && (!own.is_member || !is_callable(own)),
         Mismatch::not_generic);
  add_if(own.is_member && !own.is_static && right.is_static, Mismatch::not_static);
  add_if(right.is_const && may_have(own, Mismatch::not_const), Mismatch::not_const);
  add_if(is_function && has_other_type && own.type == "void", Mismatch::returns_nothing);
  add_if(own.is_deleted && !right.is_deleted, Mismatch::deleted);
  add_if(!takes_arguments_of(own, right), Mismatch::parameters);
  add_if(is_function && has_other_type && own.type != "void" && right.type != "void",
         Mismatch::result);
  add_if(own.kind == Declaration::Kind::variable && has_other_type, Mismatch::other_type);
  add_if(own.exceptions != right.exceptions, Mismatch::exceptions);
  return found;
}

std::string describe(Mismatch mismatch, std::string_view name, std::string_view what) {
  const auto words = std::ranges::find(mismatch_words(), mismatch, &MismatchWords::mismatch);
  return fmt::format(fmt::runtime(words->sentence), name, what);
}

}  // namespace judge::engine
