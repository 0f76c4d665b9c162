problem_format_version: 2025-09
name: "@NAME@"
uuid: "@UUID@"
limits:
  time_limit: 1  # seconds
  memory: 256    # MiB
