// The bytes are a line that is an address, a line that is a cookie and a content type, and a body.

#include "base/strings.hpp"
#include "serve/http/forms.hpp"
#include "tests/fuzz/targets.hpp"

namespace judge::fuzz {
namespace {

/// The site answers an std::invalid_argument with the status 400. Any other exception is a finding.
template <typename Read>
void read_or_refuse(const Read& read) {
  try {
    read();
  } catch (const std::invalid_argument& refusal) {
    require(*refusal.what() != '\0', "a refusal gives a reason");
  }
}

void check_address(const std::string& text) {
  read_or_refuse(
      [&] { require(!contains(serve::read_address(text).segments, ""), "no segment is empty"); });
  if (text.empty()) return;
  const std::string written = serve::in_address(text);
  const serve::Address address = serve::read_address("/" + written + "?name=" + written);
  require(address.segments == std::vector{text} && address.query.field("name") == text,
          "an address is read as it was written");
}

}  // namespace

void requests(std::string_view bytes) {
  const auto [target, rest] = cut(bytes, "\n");
  const auto [header, body] = cut(rest, "\n");
  check_address(target);
  const serve::Request request{.headers = {{"content-type", header}, {"cookie", header}},
                               .body = body};
  require(serve::cookie_in(request, "judge").size() <= header.size(), "a cookie is in its header");
  read_or_refuse([&] {
    for (const File& file : serve::read_form(request).files) {
      require(!file.name.empty() && contains(request.body, file.content),
              "a file has a name, and is a part of the body");
    }
  });
}

}  // namespace judge::fuzz
