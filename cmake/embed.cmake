# Writes OUTPUT, a C++ source whose FUNCTION returns the bytes of INPUT. See judge_embed.
file(READ "${INPUT}" hex HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
file(WRITE "${OUTPUT}" "#include <string_view>
namespace judge::embedded {
std::string_view ${FUNCTION}() {
  static constexpr char bytes[] = \"${escaped}\";
  return {bytes, sizeof bytes - 1};
}
}
")
