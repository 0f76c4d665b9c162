#include "base/yaml/writing.hpp"

#include <yaml-cpp/emitter.h>

#include "base/strings.hpp"

namespace judge::inline base {

struct YamlDraft::Emitter {
  void write(const YamlDraft& value) {
    if (value.kind_ == Kind::null) out << YAML::Null;
    if (value.kind_ == Kind::bare) out << value.scalar_;
    if (value.kind_ == Kind::text) out << YAML::DoubleQuoted << value.scalar_;
    if (value.kind_ != Kind::map && value.kind_ != Kind::list) return;
    if (value.keys_.empty()) out << YAML::Flow;
    out << (value.kind_ == Kind::map ? YAML::BeginMap : YAML::BeginSeq);
    for (size_t index = 0; index < value.parts_.size(); ++index) {
      if (value.kind_ == Kind::map) write_key(value.keys_[index]);
      write(value.parts_[index]);
    }
    out << (value.kind_ == Kind::map ? YAML::EndMap : YAML::EndSeq);
  }

  /// Quotes a key unless it is a harmless word. YAML 1.1 would take the language `no` for false,
  /// and the problem `1` for a number.
  void write_key(const std::string& key) {
    const bool is_word = key.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string::npos;
    if (!is_word || contains(split_words("y n yes no on off true false"), key)) {
      out << YAML::DoubleQuoted;
    }
    out << key;
  }

  YAML::Emitter out;
};

YamlDraft::YamlDraft(const std::vector<std::string>& texts)
    : kind_(Kind::list), parts_(texts.begin(), texts.end()) {}

YamlDraft::YamlDraft(const Yaml& read) : kind_(read ? Kind::map : Kind::null) {
  if (read.is_scalar()) {
    scalar_ = read.text();
    const bool is_typed = parse_number(scalar_) || scalar_ == "true" || scalar_ == "false";
    kind_ = is_typed && !read.is_quoted() && !contains(scalar_, ',') ? Kind::bare : Kind::text;
  } else if (read.is_list()) {
    kind_ = Kind::list;
    parts_.assign(read.items().begin(), read.items().end());
  } else {
    for (const auto& [key, value] : read.entries()) (*this)[key.text()] = value;
  }
}

YamlDraft YamlDraft::bare(std::string text) {
  YamlDraft value(std::move(text));
  value.kind_ = Kind::bare;
  return value;
}

YamlDraft& YamlDraft::operator[](std::string_view key) {
  const auto found = std::ranges::find(keys_, key);
  if (found != keys_.end()) return parts_[static_cast<size_t>(found - keys_.begin())];
  keys_.emplace_back(key);
  return parts_.emplace_back();
}

std::string YamlDraft::text() const {
  Emitter emitter;
  emitter.write(*this);
  return std::string(emitter.out.c_str()) + '\n';
}

}  // namespace judge::inline base
