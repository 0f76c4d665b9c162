#include "checker/header.hpp"

namespace judge {
namespace embedded {
std::string_view checker_header();
}

std::string_view checker_header() { return embedded::checker_header(); }

}  // namespace judge
