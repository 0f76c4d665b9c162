# Writes OUTPUT, a C++ source whose FUNCTION returns the FILES below FOLDER. See judge_embed_files.
foreach(name ${FILES})
  file(READ "${FOLDER}/${name}" hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND items "    {\"${name}\", \"${escaped}\"sv},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"base/files.hpp\"
namespace judge::embedded {
std::vector<File> ${FUNCTION}() {
  using namespace std::literals;
  static constexpr std::string_view items[][2] = {
${items}  };
  std::vector<File> files;
  for (const auto& item : items) files.push_back({std::string(item[0]), std::string(item[1])});
  return files;
}
}
")
