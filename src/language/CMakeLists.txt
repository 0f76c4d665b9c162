judge_library(language PUBLIC judge_sandbox)
judge_embed(judge_language languages languages.yaml)
