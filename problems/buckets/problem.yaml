problem_format_version: 2025-09
type: pass-fail
name: Minimum Bucket Set
uuid: 65ac8df0-bc22-4933-a852-7029f215aee2
source: A variant of a USACO milk-measuring task
keywords: [greedy, subset sums]
limits:
  time_limit: 1
  memory: 256
