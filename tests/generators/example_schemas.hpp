#pragma once

/// Each is the lines under "input:".
namespace judge::gen {

constexpr const char* tree_queries = R"(
  - n: {int: 2..2*10^5}
    q: {int: 1..n}
  - a: {int: -10^9..10^9, count: n, distinct: true}
  - edges: {tree: n}
  - queries:
      repeat: q
      lines:
        - l: {int: 1..n}
          r: {int: l..n}
)";

constexpr const char* capped_cases = R"(
  - t: {int: 1..1000}
  - cases:
      repeat: t
      lines:
        - n: {int: 1..2000, max_sum: 2000}
        - a: {int: 1..10^9, count: n}
)";

constexpr const char* mixed_queries = R"(
  - n: {int: 1..50}
    q: {int: 1..50}
  - queries:
      repeat: q
      one_of:
        - {type: 1, i: {int: 1..n}, x: {int: 0..99}}
        - {type: 2, u: {int: 1..n}, v: {int: 1..n}, require: u != v}
)";

constexpr const char* every_kind = R"(
  - n: {int: 3..12}
    m: {int: 0..30}
    big: {int: -2^70..2^70}
    x: {real: -0.5..2.5, decimals: 3}
    op: {one_of: [add, remove]}
  - a: {int: -100..100, count: n, sorted: true, distinct: true}
  - b: {int: 0..10^9, count: 0..n, max_sum: 10^9}
  - p: {permutation: n}
  - s: {string: a-z, length: 1..n}
    words: {string: AB, length: 1..4, count: 3, distinct: true}
  - maze: {grid: ".#", rows: 3, columns: n, once: ST}
  - heights: {grid: 0..9, rows: 2, columns: 3}
  - roads: {tree: n, weight: 1..10^9}
  - bosses: {tree: n, format: parents, from: 0}
  - links: {graph: n, edges: m, simple: true, connected: true}
  - arcs: {graph: n, edges: 4, directed: true, acyclic: true}
  - queries:
      repeat: n
      index: i
      lines:
        - k: {int: 0..20, max_sum: 30}
        - one_of:
            - {type: "?", u: {int: 1..n}, v: {int: 1..n}, require: u != v}
            - {type: "!", j: {int: 1..i}}
)";

constexpr const char* typed_forms = R"yaml(
  - day: {pattern: '20\d\d-(0[1-9]|1[0-2])-(0[1-9]|[12]\d)'}
    h: {int: 0..23, digits: 2}
    m: {int: 0..59, digits: 2, after: ":"}
    half: {one_of: [am, pm], after: ""}
  - x: {int: -9..9, after: "("}
    y: {real: -9..9, decimals: 1, after: ", "}
    close: {word: ")", after: ""}
  - name: {pattern: "[A-Z][a-z]*( [a-z]+)?", length: 1..9}
    marks: {int: -5..5, count: 0..4, after: ";", separator: ","}
  - file: {char: a-h}
    rank: {int: 1..8, after: ""}
    codes: {pattern: "[ab]{1,2}", count: 2, after: "=", separator: "-", distinct: true}
    list: {int: 0..9, count: 0..4, until: 0}
    words: {string: a-c, length: 1..3, count: 0..4}
  - list2: {int: -2..2, count: 0..3, after: "[", separator: ", "}
    close2: {word: "]", after: ""}
    said: {string: "ab", length: 1..2, count: 1..3, distinct: true}
    stop: {char: ".?", after: ""}
    cell: {string: "a ", length: 0..2, after: "\t"}
    op: {one_of: [add, div], after: ","}
    by: {int: 0..1, require: "op != 'div' or by != 0"}
  - blank: ""
  - letters: {char: a-c, count: 1..3, until: "."}
    two: {string: a-c, length: 2, after: ""}
    one: {char: a-c, after: ""}
  - points: {repeat: 0..2, until: "0 0", lines: [{p: {real: 0..0.1, decimals: 1, count: 2}}]}
  - games: {grid: YN, rows: 2, columns: 2, symmetric: true, diagonal: "-"}
  - bits: {grid: 0..1, rows: 2, columns: 3, separator: ""}
  - roads: {tree: 3, weight: -2..2, separator: ","}
)yaml";

constexpr const char* ruled_forms = R"yaml(
  - n: {int: 2..8}
  - s: {brackets: "()[]", length: n}
  - d: {grid: 1..9, rows: n, columns: n, symmetric: true, diagonal: 0}
  - a: {int: -50..50, count: n, each: "abs(a[i+1] - a[i]) <= 3"}
  - b: {int: -60..60, count: n, each: ["b[i] >= a[i]", "b[i] % 2 == 0"]}
  - p: {permutation: n, each: "p[i] != i"}
  - xs: {repeat: 0..5, until: "0 0", lines: [{u: 0..2, v: 0..2}]}
  - names: {repeat: 1..3, until: a, lines: [{name: {string: ab, length: 1..2}}]}
  - ops:
      repeat: n
      running: {size: 0, last: 0}
      one_of:
        - {op: PUSH, x: last..9, set: {size: size + 1, last: x}}
        - {op: POP, require: size > 0, set: {size: size - 1}}
  - k: {int: 0..size}
  - times: {repeat: n, running: {now: 0}, lines: [{time: now+1..99, set: {now: time}}]}
)yaml";

constexpr const char* counted_forms = R"yaml(
  - n: {int: 1..6}
    k: {int: 1..6}
  - colours: {int: 1..k, count: n, occurs: 1..3}
  - s: {string: "ab.#", length: 2..9, occurs: {ab: 1..k, "#": ..2}}
  - maze: {grid: ".#x", rows: 4, columns: n+3, once: S, border: "#", occurs: {x: 1..}}
  - digits: {grid: 0..3, rows: 2, columns: 3, occurs: ..2}
  - people:
      repeat: n
      distinct: [name, year]
      lines: [{name: {string: ab, length: 1..2}, mark: 0..9}, {year: 1..2}]
)yaml";

constexpr const char* cell_forms = R"yaml(
  - n: {int: 1..4}
    m: {int: 1..4}
    k: {int: 1..5}
  - seats: {grid: A-F, rows: n, columns: m, different: k, each: "seats[i][j] < 'A' + k"}
  - tops: {int: 5..9, count: m, different: ..2}
  - hill:
      grid: 0..9
      rows: n
      columns: m
      index: [y, x]
      each: ["hill[y][x] <= tops[x]", "hill[y+1][x-1] != hill[y][x]"]
  - maze: {grid: ".#", rows: 2, columns: n, each: "i > 1 or j > 1 or maze[i][j] == '.'"}
  - word: {string: a-z, length: 2..9, different: 2..k+1}
  - t: {int: "0..hill[n][m]"}
)yaml";

}  // namespace judge::gen
