#pragma once

// Helpers for the sources that write pages.

#include <string>
#include <string_view>

#include "report/json/builder.hpp"

namespace judge::report {

/// Fills in a Mustache template. Every text is made printable and escaped; null, an empty text and
/// an empty list count as false.
std::string fill_template(std::string_view mustache, const Json& values);

/// Fills the template of a page that stands alone. The page may run `script`, and may load nothing.
std::string render_page(std::string_view mustache, const Json& values,
                        std::string_view script = {});

/// The values of the "failure" partial: the input, and the two outputs side by side.
Json failure_values(Verdict verdict, const std::string& message, const engine::Evidence& evidence);

/// The values of the "diagnosis" partial.
Json diagnosis_values(const Diagnosis& diagnosis);

/// The address of a page in a folder beside the page that links to it.
std::string link_to_page(std::string_view folder, const std::string& name);

}  // namespace judge::report
