# The built-in languages. docs/languages.md explains each key.
# Every self-test reads two numbers and prints their sum.

cpp:
  name: C++
  extensions: [.cpp, .cc, .cxx, .c++, .C]
  also_compiles: [.c]
  package: g++
  # Static, because loading libstdc++ takes longer than most tests.
  # The -f flags make ARM64 compute as x86-64 does.
  compile: >-
    g++ -std=gnu++20 -O2 -pipe -static -s -fsigned-char -ffp-contract=off -DONLINE_JUDGE -I.
    -o {out}/main {sources} -pthread
  precompile: [bits/stdc++.h, iostream]
  # A header named string.h hides the system's only where it is included in quotes.
  search_flags: &c_search_flags [-iquote, -idirafter]
  folders: [/usr/local/include, &time_zones /usr/share/zoneinfo]
  run: "{program}/main"
  version: g++ --version
  out_of_memory: ["std::bad_alloc"]
  error_lines: ["terminate called", "Assertion", "stack smashing"]
  log_hints: &c_log_hints
    "conio.h": conio.h exists only on Windows. Remove it, with getch() and clrscr().
    "windows.h": windows.h exists only on Windows. Remove it.
    "stdafx.h": stdafx.h belongs to Visual Studio projects. Remove that line.
    "pch.h": pch.h belongs to Visual Studio projects. Remove that line.
    "scanf_s": scanf_s exists only in Visual C++. Use scanf.
    "gets'": gets was removed from the language. Use fgets, or std::getline in C++.
    "main' must return": Write int main, not void main.
    "multiple definition of `main'": More than one file defines main. Hand in only one program.
    "undefined reference to `main'": There is no main function.
    "relocation truncated to fit": The global arrays are far larger than the memory limit.
    "-Wreturn-type": A function does not return the value it promises, which can crash or hang an optimised program.
  source_hints: &c_source_hints
    "%I64": "%I64d works only on Windows. Use %lld."
    "void main": Write int main and return 0. The exit status of void main is arbitrary.
  self_test: |
    #include <iostream>
    int main() { long a, b; std::cin >> a >> b; std::cout << a + b << "\n"; }

c:
  name: C
  extensions: [.c]
  package: gcc
  compile: >-
    gcc -std=gnu17 -O2 -pipe -static -s -fsigned-char -ffp-contract=off -Wreturn-type -DONLINE_JUDGE
    -I. -o {out}/main {sources} -pthread -lm
  search_flags: *c_search_flags
  folders: [/usr/local/include, *time_zones]
  run: "{program}/main"
  version: gcc --version
  error_lines: ["Assertion", "stack smashing"]
  log_hints: *c_log_hints
  source_hints: *c_source_hints
  self_test: |
    #include <stdio.h>
    int main(void) { long a, b; if (scanf("%ld %ld", &a, &b) == 2) printf("%ld\n", a + b); }

python3:
  name: Python 3
  extensions: [.py, .py3]
  package: python3
  # Only checks the syntax, so that a typing error is CE with its line.
  compile:
    - python3
    - -IS
    - -c
    - &check_python_syntax
      |
      import sys
      try:
          compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")
      except Exception as error:
          sys.excepthook(type(error), error.with_traceback(None), None)
          sys.exit(1)
    - "{main}"
  run: python3 -Bs {program}/{main}
  locate:
    - python3
    - -IS
    - -c
    - &find_python
      |
      import os, sys
      is_virtual = os.path.exists(os.path.dirname(sys.executable) + "/../pyvenv.cfg")
      print(sys.executable if is_virtual else os.path.realpath(sys.executable))
  version: python3 --version
  folders:
    - "{prefix}/lib/python3*/site-packages"
    - /usr/local/lib/python3*/dist-packages
    - "{prefix}/share/zoneinfo"
    - *time_zones
    - /etc/mime.types
  # A fixed hash seed gives sets of strings the same order in every run. With a kibibyte for each
  # call, endless recursion still ends in a RecursionError that names its line.
  environment:
    PYTHONHASHSEED: 0
    PYTHONUTF8: 1
    PYTHONINTMAXSTRDIGITS: 0
    PYTHONPATH: "{program}/.start"
    RECURSION_LIMIT: "{stack_kib}"
    LOGNAME: judge
    OPENBLAS_NUM_THREADS: 1
  # Python runs this before the program, so tracebacks and __main__ stay as they are.
  support_files: &python_support
    .start/sitecustomize.py: |
      import os, sys
      sys.setrecursionlimit(int(os.environ.get("RECURSION_LIMIT", 1000)))
      start = os.path.dirname(os.path.abspath(__file__))
      top = os.path.dirname(start)
      sys.path[:] = [each for each in sys.path if os.path.abspath(each) != start]
      main = os.path.abspath(sys.argv[0] if getattr(sys, "argv", None) else "")
      if main.startswith(top + "/"):
          sys.path += filter(os.path.isdir, [top, top + "/src"])
          with open(main, "rb") as file:
              if os.path.dirname(main) != top or b"from ." in file.read():
                  with open(start + "/package.py") as package:
                      exec(package.read())
      # The installation may have a module of this name too.
      own = sys.modules.pop(__name__)
      try:
          import sitecustomize
      except ImportError:
          sys.modules[__name__] = own
    # Lets the main file import as it could under `python -m`, or in an IDE.
    .start/package.py: |
      import re
      from importlib.machinery import PathFinder
      folder = root = os.path.dirname(main)
      while root != top and (root == folder or os.path.exists(root + "/__init__.py")):
          root = os.path.dirname(root)
      parts = folder[len(root):].split("/")[1:] or ["__main__"]
      sys.path.append(root)
      with open(main, "rb") as file:
          text = file.read().decode(errors="replace")
      class OwnPackage:
          # In calc/__main__.py, calc means the package and not calc/calc.py.
          def find_spec(name, path=None, target=None):
              return PathFinder.find_spec(name, [root]) if name == parts[0] else None
      if re.search(r"(?m)^\s*(from \.|(from|import) %s\.)" % re.escape(parts[0]), text):
          sys.modules["__main__"].__package__ = ".".join(parts)
          sys.meta_path.insert(0, OwnPackage)
          if folder == top:
              sys.modules["__main__"].__path__ = [top]
  out_of_memory: [MemoryError]
  log_hints: &python_log_hints
    "Missing parentheses in call to 'print'": This looks like Python 2. Programs run as Python 3.
  self_test: &python_self_test |
    print(sum(map(int, input().split())))

java:
  name: Java
  extensions: [.java]
  package: default-jdk-headless
  compile: >-
    javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xmx1g -J-Xss16m
    -J-Dfile.encoding=UTF-8 -proc:none -encoding UTF-8 -cp .:.jars/* -d {out} {sources}
  # A small young generation leaves most of the heap to one large array.
  run: >-
    java -XX:+UseSerialGC -XX:NewRatio=12 -XX:ActiveProcessorCount=2 -XX:-UsePerfData
    -Xlog:disable -XX:+DisplayVMOutputToStderr -Xms{memory_mib}m -Xmx{memory_mib}m
    -Xss{stack_mib}m -Dfile.encoding=UTF-8 -Djava.io.tmpdir=. -Duser.home=. -DONLINE_JUDGE=true
    -cp {program}:{program}/.jars/* {class}
  version: javac -version
  folders: ["{prefix}/conf", "{prefix}/release", /etc/java*]
  java_classes: true
  # Garbage fills the whole heap before it is collected, so the JVM itself cannot share the limit.
  runtime_memory: 128MiB
  out_of_memory: [java.lang.OutOfMemoryError]
  error_lines: ["Exception in thread"]
  self_test: |
    public class Main {
      public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        System.out.println(in.nextLong() + in.nextLong());
      }
    }

# It takes .py files once judge.yaml gives it that extension.
pypy3:
  name: PyPy 3
  extensions: [.py, .pypy]
  package: pypy3
  compile: [pypy3, -IS, -c, *check_python_syntax, "{main}"]
  run: pypy3 -Bs {program}/{main}
  locate: [pypy3, -IS, -c, *find_python]
  version: pypy3 --version
  folders: ["{prefix}/lib/pypy3*/site-packages", *time_zones, /etc/mime.types]
  # Its collector would otherwise size itself by the host's cache and RAM.
  environment:
    PYTHONHASHSEED: 0
    PYTHONUTF8: 1
    PYTHONINTMAXSTRDIGITS: 0
    PYTHONPATH: "{program}/.start"
    RECURSION_LIMIT: "{stack_kib}"
    LOGNAME: judge
    PYPY_GC_NURSERY: 4MB
    PYPY_GC_MIN: 16MB
    PYPY_GC_MAX_DELTA: 32MB
  support_files: *python_support
  out_of_memory: [MemoryError]
  log_hints: *python_log_hints
  self_test: *python_self_test

rust:
  name: Rust
  extensions: [.rs]
  package: rustc
  compile: >-
    rustc --edition 2021 -O --crate-name main --cfg ONLINE_JUDGE -C codegen-units=1
    -C target-feature=+crt-static -C strip=symbols -o {out}/main {main}
  run: "{program}/main"
  locate: rustc --print sysroot
  version: rustc --version
  # Threads that are spawned for the sake of a deep recursion get the main thread's stack size.
  environment: {RUST_MIN_STACK: "{stack_kib}000"}
  out_of_memory: ["memory allocation of"]
  error_lines: ["panicked at", "memory allocation of", "has overflowed its stack"]
  self_test: |
    fn main() {
        let mut line = String::new();
        std::io::stdin().read_line(&mut line).unwrap();
        println!("{}", line.split_whitespace().map(|x| x.parse::<i64>().unwrap()).sum::<i64>());
    }

go:
  name: Go
  extensions: [.go]
  package: golang-go
  compile: [go, build, "-ldflags=-s -w", -o, "{out}/main", "{sources}"]
  run: "{program}/main"
  locate: go env GOROOT
  version: go version
  folders:
    - "{prefix}/src"
    - "{prefix}/pkg"
    - "{prefix}/pkg/include"
    - "{prefix}/VERSION"
    - "{prefix}/go.env"
    - *time_zones
  # With one processor, idle workers and the collector do not spin on the program's time.
  environment:
    GOROOT: "{prefix}"
    GO111MODULE: "off"
    GOTOOLCHAIN: local
    GOMAXPROCS: 1
    GOMEMLIMIT: "{heap_mib}MiB"
  out_of_memory: ["out of memory", "cannot allocate memory"]
  error_lines: ["panic: ", "fatal error: "]
  self_test: |
    package main
    import "fmt"
    func main() { var a, b int64; fmt.Scan(&a, &b); fmt.Println(a + b) }

javascript:
  name: JavaScript
  extensions: [.js, .mjs, .cjs]
  package: nodejs
  compile: node --check {main}
  run: >-
    node --max-old-space-size={heap_mib} --max-semi-space-size=4 --stack-size={stack_kib}
    --v8-pool-size=1 {program}/{main}
  locate: node -p process.execPath
  version: node --version
  folders: [/usr/share/nodejs, *time_zones]
  # Node stops if the host's OpenSSL settings exist but cannot be read.
  environment: {OPENSSL_CONF: /dev/null}
  out_of_memory: ["out of memory", "allocation failed"]
  error_lines: ["Error: ", "Error [", "FATAL ERROR: "]
  self_test: |
    const [a, b] = require("fs").readFileSync(0, "utf8").split(" ");
    console.log(Number(a) + Number(b));

pascal:
  name: Pascal
  extensions: [.pas, .pp, .dpr, .lpr]
  package: fp-compiler
  compile: fpc -O2 -XS -Xs -Sgc -l- -v0ew -dONLINE_JUDGE -FE{out} -omain {main}
  search_flags: [-Fu, -Fi]
  run: "{program}/main"
  version: fpc -iV
  folders: [/etc/fpc*, "{prefix}/etc/fpc.cfg", *time_zones]
  out_of_memory: ["Runtime error 203", EOutOfMemory]
  error_lines: ["Runtime error", "An unhandled exception"]
  self_test: |
    var a, b: int64;
    begin read(a, b); writeln(a + b) end.

binary:
  name: compiled program
  run: "{program}/{main}"
  folders: [*time_zones]
  out_of_memory: ["std::bad_alloc"]
  error_lines: ["terminate called", "Assertion", "error while loading", "not found (required by"]
