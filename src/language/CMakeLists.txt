judge_library(language EXCLUDE ^adapters/ PUBLIC judge_sandbox)
judge_embed(judge_language languages languages.yaml)
judge_embed(judge_language frameworks frameworks.yaml)
judge_embed_files(judge_language adapters "${CMAKE_CURRENT_SOURCE_DIR}/adapters"
  *.cpp *.hpp *.java *.py)
