#pragma once

#include "generators/draft/facts/facts.hpp"
#include "generators/draft/questions.hpp"

namespace judge::gen::drafting {

/// The sentences as a YAML comment, in lines of about that width.
std::string as_comment(const std::string& sentences, std::size_t width);

/// `rivals` are other layouts that fit about as well.
Draft write_draft(const Facts& facts, const Decisions& decisions,
                  const std::vector<Layout>& rivals);

}  // namespace judge::gen::drafting
