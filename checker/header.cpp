#include "checker/header.hpp"

namespace judge::embedded {
std::string_view checker_header();
}  // namespace judge::embedded

namespace judge::checker {
std::string_view checker_header() { return embedded::checker_header(); }

}  // namespace judge::checker
