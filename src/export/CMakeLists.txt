pkg_check_modules(MD4C REQUIRED IMPORTED_TARGET md4c)

judge_library(export PUBLIC judge_report PRIVATE PkgConfig::MD4C)

set(JUDGE_KATEX_DIR /usr/share/javascript/katex CACHE PATH "Where judge export --html finds KaTeX")
target_compile_definitions(judge_export PRIVATE JUDGE_KATEX_DIR="${JUDGE_KATEX_DIR}")

foreach(asset adapter.py compare_lines.py run_autograder setup.sh statement.css
              validator_fields.hpp validator_reading.hpp)
  string(MAKE_C_IDENTIFIER "${asset}" function)
  judge_embed(judge_export ${function} "assets/${asset}")
endforeach()
