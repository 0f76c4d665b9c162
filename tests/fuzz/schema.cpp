// The bytes are a whole input.yaml.

#include "generators/draw/draw.hpp"
#include "tests/fuzz/targets.hpp"

namespace judge::fuzz {

void schema(std::string_view bytes) {
  std::optional<gen::Schema> parsed;
  std::string text;
  const gen::Style small{.size = {gen::Size::Rule::within, {0, 4}}, .most = 200};
  const bool is_drawn = succeeds([&] {
    parsed = gen::Schema::parse(std::string(bytes), "input.yaml");
    text = gen::draw(*parsed, bytes.size(), small);
  });
  if (is_drawn) require(parsed->accepts(text), "what is drawn is valid");
}

}  // namespace judge::fuzz
