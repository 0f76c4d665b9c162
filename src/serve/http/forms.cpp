#include "serve/http/forms.hpp"

#include <Poco/MemoryStream.h>
#include <Poco/Net/HTMLForm.h>
#include <Poco/Net/HTTPRequest.h>
#include <Poco/Net/PartHandler.h>
#include <Poco/StreamCopier.h>
#include <Poco/URI.h>

#include <limits>
#include <stdexcept>

#include "base/strings.hpp"

namespace judge::serve {
namespace {

constexpr int most_form_fields = 500;

class FileCollector : public Poco::Net::PartHandler {
 public:
  explicit FileCollector(std::vector<File>& files) : files_(files) {}

  void handlePart(const Poco::Net::MessageHeader& header, std::istream& stream) override {
    std::string kind;
    Poco::Net::NameValueCollection parameters;
    Poco::Net::MessageHeader::splitParameters(header.get("Content-Disposition"), kind, parameters);
    File file{parameters.get("filename")};
    Poco::StreamCopier::copyToString(stream, file.content);
    // A browser sends such a part where no file was chosen.
    if (!file.name.empty()) files_.push_back(std::move(file));
  }

 private:
  std::vector<File>& files_;
};

}  // namespace

std::string Form::field(const std::string& name) const {
  const std::vector<std::string> values = all(name);
  return values.empty() ? "" : values.front();
}

std::vector<std::string> Form::all(const std::string& name) const {
  std::vector<std::string> values;
  for (const auto& [key, value] : fields) {
    if (key == name) values.push_back(value);
  }
  return values;
}

std::optional<std::string> Address::match(std::string_view pattern) const {
  const std::vector<std::string> parts = split_words(replace_all(pattern, "/", " "));
  if (parts.size() != segments.size()) return std::nullopt;
  std::string subject;
  for (size_t place = 0; place < parts.size(); ++place) {
    if (parts[place] == "*") subject = segments[place];
    if (parts[place] != "*" && parts[place] != segments[place]) return std::nullopt;
  }
  return subject;
}

Address read_address(const std::string& target) try {
  const size_t mark = std::min(target.find('?'), target.size());
  Address address;
  for (const std::string& segment : split(target.substr(0, mark), '/')) {
    if (!segment.empty()) Poco::URI::decode(segment, address.segments.emplace_back());
  }
  Poco::URI query;
  query.setRawQuery(target.substr(std::min(mark + 1, target.size())));
  address.query.fields = query.getQueryParameters();
  return address;
} catch (const Poco::Exception& failure) {
  throw std::invalid_argument(failure.displayText());
}

Form read_form(const Request& request) try {
  const std::string type = request.header("content-type");
  if (!type.starts_with("multipart/form-data") &&
      !type.starts_with("application/x-www-form-urlencoded"))
    return {};
  Poco::Net::HTTPRequest head("POST", "/");
  head.setContentType(type);
  Poco::MemoryInputStream body(request.body.data(),
                               static_cast<std::streamsize>(request.body.size()));
  Form form;
  FileCollector collector(form.files);
  Poco::Net::HTMLForm parsed;
  parsed.setFieldLimit(most_form_fields);
  // Poco's own limit of 16 KiB is less than a program in the editor may need.
  parsed.setValueLengthLimit(std::numeric_limits<int>::max());
  parsed.load(head, body, collector);
  form.fields.assign(parsed.begin(), parsed.end());
  return form;
} catch (const Poco::Exception& failure) {
  throw std::invalid_argument(failure.displayText());
}

std::string cookie_in(const Request& request, const std::string& name) {
  const std::string cookies = request.header("cookie");
  Poco::Net::NameValueCollection values;
  Poco::Net::MessageHeader::splitParameters(cookies.begin(), cookies.end(), values);
  return values.get(name, "");
}

std::string in_address(const std::string& text) {
  std::string encoded;
  Poco::URI::encode(text, "/?#&=+;:@,$!'()*[]", encoded);
  return encoded;
}

}  // namespace judge::serve
