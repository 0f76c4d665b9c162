problem_format_version: 2025-09
type: pass-fail
name: Variable-Length Encoding
uuid: 6d41c944-3cc1-492d-8720-b51d32e90c6b
source:
  - GESP September 2023, level 4
  - Luogu B3870
keywords: [bits, encoding]
limits:
  time_limit: 1
  memory: 256
