#pragma once

// The generators library works from a schema, which describes a problem's input. schema/ parses it
// into a Model. draw/ validates inputs against it, draws random inputs and edge cases, and lists
// all inputs. recipe/ turns generators/tests.yaml into test cases, shrink/ makes a failing input
// simpler, and draft/ infers a schema from tests.
//
// It reads a schema's or a recipe's file when asked to load one, and writes no file. It starts no
// process and uses no network or terminal. It reads the clock only for the time limit of shrinking,
// so what is drawn depends on the schema, the style and the seed alone.

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "base/yaml/yaml.hpp"

namespace judge::gen {

struct Model;

/// The values of a package's constants, by name and as they are written.
using Constants = std::map<std::string, std::string, std::less<>>;

/// A problem's input, described once: generators/input.yaml. Immutable, cheap to copy, and safe to
/// share between threads.
class Schema {
 public:
  /// `file` is the name that errors show. Expressions may name the constants.
  static Schema parse(const std::string& text, const std::string& file, Constants constants = {});

  explicit Schema(std::shared_ptr<const Model> model) : model_(std::move(model)) {}

  /// With the tighter bounds of a recipe's group or case: {n: ..100, a: {sorted: true}}.
  Schema narrowed(const Yaml& bounds) const;

  /// Fails with the line, column, field and bound unless the text is a valid input. `file` names
  /// it.
  void validate(std::string_view text, const std::string& file) const;
  bool accepts(std::string_view text) const;

  const Model& model() const { return *model_; }

 private:
  std::shared_ptr<const Model> model_;
};

}  // namespace judge::gen
