#pragma once

#include <string_view>

namespace judge::package {

/// One of the ICPC's codes for a language together with a library.
struct LanguageVariant {
  std::string_view code;
  /// The id of the plain language.
  std::string_view base;
  /// A text that occurs in any line which includes or imports the library.
  std::string_view mark;
  /// The file name and the source of a program that builds and runs only if the library is
  /// installed.
  std::string_view probe_name;
  std::string_view probe;
  /// Debian's package, if there is one.
  std::string_view package;
};

constexpr LanguageVariant language_variants[] = {
    {"cgmp", "c", "gmp", "probe.c",
     "#include <gmp.h>\nint main(void) { mpz_t n; mpz_init_set_ui(n, 1); }\n", "libgmp-dev"},
    {"cppgmp", "cpp", "gmp", "probe.cpp",
     "#include <gmpxx.h>\n#include <iostream>\nint main() { std::cout << mpz_class(1); }\n",
     "libgmp-dev"},
    {"javaalgs4", "java", "algs4", "Main.java",
     "public class Main { public static void main(String[] args) {\n"
     "  edu.princeton.cs.algs4.StdOut.println(); } }\n",
     ""},
    {"python3numpy", "python3", "numpy", "probe.py", "import numpy\n", "python3-numpy"}};

/// Null for any other code.
constexpr const LanguageVariant* find_variant(std::string_view code) {
  for (const LanguageVariant& variant : language_variants) {
    if (variant.code == code) return &variant;
  }
  return nullptr;
}

/// The id of the language without its library: "cpp" for both "cppgmp" and "cpp".
constexpr std::string_view plain_language(std::string_view code) {
  const LanguageVariant* variant = find_variant(code);
  return variant != nullptr ? variant->base : code;
}

}  // namespace judge::package
