#include "report/html/html.hpp"

#include <fmt/core.h>

#include <kainjow/mustache.hpp>
#include <map>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/strings.hpp"
#include "report/html/assets.hpp"
#include "report/html/side_by_side.hpp"

namespace judge::report {
namespace {

namespace stache = kainjow::mustache;

stache::data template_data(const Json& value) {
  if (value.is_object()) {
    stache::data object(stache::data::type::object);
    for (const auto& item : value.items()) object.set(item.key(), template_data(item.value()));
    return object;
  }
  if (value.is_array()) {
    stache::data list(stache::data::type::list);
    for (const Json& item : value) list.push_back(template_data(item));
    return list;
  }
  if (value.is_number()) return value.dump();
  const auto* text = value.get_ptr<const std::string*>();
  if (text != nullptr && !text->empty()) return printable(*text);
  return value.is_boolean() && value.get<bool>();
}

/// The hash by which a Content-Security-Policy allows this one inline style or script.
std::string policy_source(std::string_view text) {
  if (text.empty()) return "'none'";
  return fmt::format("'sha256-{}'", base64_of(sha256(text).view()));
}

/// Parses each template once for each thread, with its partials pasted in. Parsing costs more than
/// filling, and the library would parse a partial at each use.
stache::mustache& parsed_template(std::string_view text) {
  thread_local std::map<std::string, stache::mustache, std::less<>> parsed;
  if (const auto known = parsed.find(text); known != parsed.end()) return known->second;
  std::string whole(text);
  // A partial may use those that come after it in this list.
  for (const auto& [tag, partial] : {std::pair("{{>head}}", embedded::head_mustache()),
                                     {"{{>work}}", embedded::work_mustache()},
                                     {"{{>source}}", embedded::source_mustache()},
                                     {"{{>evidence}}", embedded::evidence_mustache()},
                                     {"{{>mistakes}}", embedded::mistakes_mustache()},
                                     {"{{>failure}}", embedded::failure_mustache()},
                                     {"{{>diagnosis}}", embedded::diagnosis_mustache()}}) {
    whole = replace_all(whole, tag, partial);
  }
  return parsed.try_emplace(std::string(text), whole).first->second;
}

std::string filled(std::string_view mustache, const stache::data& data) {
  stache::mustache& page = parsed_template(mustache);
  std::string html = page.render(data);
  if (!page.is_valid()) throw Error("a page's template is broken: " + page.error_message());
  return html;
}

Json side_values(const std::optional<ShownLine>& line) {
  Json spans = Json::array();
  if (!line) return {{"spans", spans}, {"is_absent", true}, {"is_gap", false}};
  for (const ShownLine::Span& span : line->spans) {
    spans.push_back({{"text", span.text}, {"is_marked", span.differs}});
  }
  return {{"spans", spans}, {"is_absent", false}, {"is_gap", line->is_gap}};
}

}  // namespace

std::string render_page(std::string_view mustache, const Json& values, std::string_view script) {
  stache::data data = template_data(values);
  data.set("style", std::string(embedded::page_css()));
  data.set("script", std::string(script));
  static const std::string style_source = policy_source(embedded::page_css());
  data.set("style_source", style_source);
  data.set("script_source", policy_source(script));
  return filled(mustache, data);
}

std::string fill_template(std::string_view mustache, const Json& values) {
  return filled(mustache, template_data(values));
}

Json failure_values(Verdict verdict, const std::string& message, const engine::Evidence& evidence) {
  Json rows = Json::array();
  for (const LinePair& pair :
       side_by_side(evidence.expected, evidence.is_unit_test ? "" : evidence.actual)) {
    rows.push_back({{"number", pair.number > 0 ? Json(pair.number) : Json()},
                    {"differs", pair.differs},
                    {"sides", {side_values(pair.expected), side_values(pair.actual)}}});
  }
  const bool repeats = contains(message, evidence.difference);
  return {{"verdict", to_string(verdict)},
          {"words", in_words(verdict)},
          {"message", repeats_assertion(verdict, evidence) ? "" : message},
          {"unit_blocks", json_list(unit_test_blocks(evidence),
                                    [](const File& block) {
                                      return Json{{"label", block.name}, {"text", block.content}};
                                    })},
          {"difference", repeats ? "" : evidence.difference},
          {"input", evidence.input},
          {"transcript_title", engine::transcript_title},
          {"transcript", evidence.transcript},
          {"errors", evidence.error_output},
          {"has_rows", !rows.empty()},
          {"rows", std::move(rows)}};
}

Json diagnosis_values(const Diagnosis& diagnosis) {
  // Every second part stands between backquotes, and is code.
  Json parts = Json::array();
  for (const std::string& part : split(diagnosis.message, '`')) {
    parts.push_back({{"text", part}, {"is_code", parts.size() % 2 == 1}});
  }
  return {{"fault", title_of(diagnosis)},
          {"where", place_in_words(diagnosis)},
          {"code", diagnosis.code},
          {"parts", std::move(parts)}};
}

std::string link_to_page(std::string_view folder, const std::string& name) {
  std::string link = std::string(folder) + "/";
  for (const char c : name) {
    const auto byte = static_cast<unsigned char>(c);
    link += byte < 0x80 ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return link;
}

}  // namespace judge::report
