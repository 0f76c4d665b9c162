# The built-in languages. docs/student/languages.md explains each key.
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
  # Only the warnings that nearly always mean a mistake. -Wall would add a lot about style.
  warning_flags: &c_warning_flags >-
    -Wreturn-type -Wformat -Wparentheses -Wuninitialized -Wempty-body -Wmisleading-indentation
    -Waddress -Warray-bounds -Wunused-value -Wsequence-point -Wbool-compare -Wtautological-compare
    -Wsizeof-pointer-memaccess
  # These come with the flags above, or unasked on some systems.
  ignored_warnings: &c_ignored_warnings
    - "around '&&' within '||'"
    - "parentheses around arithmetic"
    - "parentheses around '+'"
    - "parentheses around '-'"
    - "unnecessary parentheses"
    - "incompatible implicit declaration of built-in"
    - -Wdangling-else
    - -Wformat-zero-length
    - -Wformat-security
    - -Wunused-result
    - -Wregister
    - -Wwrite-strings
    - -Wdeprecated
  precompile: [bits/stdc++.h, iostream]
  # With these flags, a student's own string.h hides the system's only when included in quotes.
  search_flags: &c_search_flags [-iquote, -idirafter]
  folders: [/usr/local/include, &time_zones /usr/share/zoneinfo]
  run: "{program}/main"
  version: g++ --version
  instruments: native
  out_of_memory: ["std::bad_alloc"]
  error_lines: ["terminate called", "Assertion", "stack smashing"]
  # The first hint that fits a message is given, so the special cases come first.
  message_hints: &c_message_hints
    - when: "conio.h"
      say: conio.h exists only on Windows. Remove it, with getch() and clrscr().
    - when: ["windows.h", "Windows.h"]
      say: windows.h exists only on Windows. Remove it.
    - when: ["stdafx.h", "pch.h"]
      say: This header belongs to Visual Studio projects. Remove that line.
    - when: "scanf_s"
      say: scanf_s exists only in Visual C++. Use scanf.
    - when: ["'gets'", "`gets'"]
      say: gets was removed from the language. Use fgets, or std::getline in C++.
    - when: "main' must return"
      say: Write int main, not void main.
    - when: "multiple definition of `main'"
      say: More than one file defines main. Hand in only one program.
    - when: "undefined reference to `main'"
      say: There is no main function. The program starts at int main(), in small letters.
    - when: "undefined reference"
      say: >-
        The program calls a function that has no body. Check the spelling of the name in the
        message, and that the file which defines it was handed in.
    - when: "relocation truncated to fit"
      say: The global arrays are far larger than the memory limit.
    - when: [": iostream: No such", ": bits/stdc++.h: No such", ": cstdio: No such"]
      say: This is a C++ header, and a .c file is compiled as C. End the file's name with .cpp.
    - when: "No such file or directory"
      say: Check the name of the header. If it is your own, hand it in too.
    - when: ["stray '", "extended character"]
      with: ["“", "”", "<U+201C>", "<U+201D>", "<U+2018>", "<U+2019>", "character '"]
      say: >-
        These are curly quotes, as word processors and web pages write them. Type plain " or '
        again.
    - when: ["stray '\\3", "stray '\\2", "extended character", "；", "，", "（", "）", "｛", "｝", "［",
             "］", "：", "。", "！", "＜", "＞", "＝", "＋", "、"]
      say: >-
        This line has a full-width or invisible character, as a Chinese or Japanese keyboard or
        pasted text gives. Type the line again with plain punctuation such as ; , ( ) and plain
        spaces.
    - when: "missing terminating"
      say: A text on this line has no closing quote.
    - when: ["expected '}'", "at end of input", "function-definition is not allowed here"]
      say: >-
        A { has no } to close it. Indent the program evenly, and look for the block that never ends.
    - when: ["expected identifier or '('", "expected unqualified-id before",
             "expected declaration before '}'"]
      with: ["'return'", "'}'", "'if'", "'for'", "'while'"]
      say: This stands outside any function. Look above it for a } too many, or for a missing {.
    - when: "without a previous 'if'"
      say: >-
        This else belongs to no if. Put braces round the statements of the if, and no ; after its
        condition.
    - when: ["expected ';'", "or ';' before", "';', 'asm'", "expected ';', identifier",
             "expected initializer before"]
      say: A semicolon is probably missing, on this line or at the end of the one before it.
    - when: ["expected ')'", "expected ']'", "expected '('", "expected statement before ')'"]
      say: A bracket is not matched here. Count the opening and the closing ones.
    - when: ["not declared", "does not name a type"]
      with: "did you mean 'std::"
      say: >-
        This name belongs to the standard library. Write std:: before it, or put using namespace
        std; below the #include lines.
    - when: ["not declared", "undeclared", "not a member of 'std'", "not name a",
             "unknown type name"]
      with: "did you forget to"
      say: >-
        The header that declares this name is missing. Add the #include line that the compiler
        names. In C++, the name may need std:: before it too.
    - when: ["'sqrt' was not declared", "'pow' was not declared", "'fabs' was not declared",
             "'floor' was not declared", "'ceil' was not declared"]
      say: >-
        Add #include <cmath> at the top.
    - when: ["'sort' was not declared", "'reverse' was not declared", "'sort' is not a member"]
      say: >-
        Add #include <algorithm> at the top. The name needs std:: before it, or using namespace
        std;.
    - when: ["'string' does not name", "'vector' does not name", "'string' has not been",
             "'vector' has not been", "'map' does not name"]
      say: >-
        This type needs its #include line, and std:: before it or using namespace std;.
    - when: ["not declared in this scope", "undeclared"]
      say: >-
        This name is not known here. Check its spelling and its capital letters, and that it is
        declared before this line and not inside other braces.
    - when: ["does not name a type", "unknown type name"]
      say: >-
        The compiler knows no type of this name. Check its spelling and its #include line. If this
        is a statement, it must stand inside a function.
    - when: ["not a member of 'std'", "implicit declaration of function"]
      say: >-
        This is used without being declared. Check its spelling, and add its #include line, or
        declare it above this line if it is your own.
    - when: "has no member named"
      say: This type has no member of that name. Check its spelling and the type of the variable.
    - when: ["redeclaration of", "redefinition of", "conflicting declaration"]
      say: >-
        This name is declared twice. To change a variable, leave its type out; for a new one, choose
        another name.
    - when: "conflicting types for"
      say: >-
        This name was declared in another way before. A function must be declared above its first
        call, and with the same types each time.
    - when: "lvalue required as left operand"
      say: Only a variable can stand on the left of =. To compare two values, write ==.
    - when: "no match for 'operator<<' (operand types are 'std::istream'"
      say: >-
        The arrows point the wrong way: cin takes >>.
    - when: "no match for 'operator>>' (operand types are 'std::ostream'"
      say: >-
        The arrows point the wrong way: cout takes <<.
    - when: "no match for 'operator>>'"
      with: "endl"
      say: cin takes no endl. It passes over line ends by itself.
    - when: "no match for 'operator<' "
      say: >-
        These values cannot be compared. To sort them, or to keep them in a set or a map, define
        operator< for their type or give a function that compares them.
    - when: ["no match for 'operator", "invalid operands"]
      with: ["operator%", "binary %"]
      say: The % operator takes only whole numbers. For real ones there is fmod.
    - when: ["no match for 'operator", "invalid operands"]
      say: This operator does not work on the two types that the message names.
    - when: ["call to 'max(", "call to 'min("]
      say: The two arguments must have the same type. For a long long, write 0LL and not 0.
    - when: ["too many arguments to", "too few arguments to", "no matching function"]
      say: >-
        This call does not fit the function. Check the number of arguments, their order and their
        types.
    - when: "comparison between pointer and integer"
      say: >-
        This compares a text or an address with a number or a character. One character goes in
        single quotes, as in 'a'.
    - when: ["subscripted value is neither", "for array subscript"]
      say: What stands before [ is not an array, or the index is not a whole number.
    - when: ["invalid conversion", "cannot convert", "conversion from", "incompatible type",
             "-Wint-conversion", "could not convert"]
      with: ["error: ", "-Wint-conversion"]
      say: This value is of another type than is needed here. Compare the two types in the message.
    - when: ["-Wreturn-type", "return-type]"]
      say: >-
        A function does not return the value it promises, which can crash or hang an optimised
        program. End each path through it with a return.
    - when: "*', but argument"
      with: "*' [-Wformat"
      say: >-
        The format does not fit the type of the variable. In scanf, %d needs an int, %lld a long
        long, %f a float and %lf a double.
    - when: ["int *', but", "int*', but", "float *', but", "float*', but", "double *', but",
             "double*', but"]
      say: scanf needs to know where to store the value. Put & before the variable.
    - when: "expects argument of type"
      with: ["int *' [-Wformat", "int*' [-Wformat", "double *' [-Wformat", "double*' [-Wformat",
             "float *' [-Wformat", "float*' [-Wformat"]
      say: printf needs the value, and not its address. Only scanf has & before a variable.
    - when: ["expects argument of type", "format specifies type"]
      say: >-
        The format does not fit the type of the value. Use %d for int, %lld for long long, %f for
        double, %c for one character and %s for a text of chars.
    - when: ["expects a matching", "too many arguments for format"]
      say: The format needs exactly one value for each % in it.
    - when: ["assignment used as truth value", "assignment as a condition"]
      say: A single = assigns, and == compares. A condition almost always needs ==.
    - when: ["X<=Y<=Z", "-Wbool-compare"]
      say: Comparisons cannot be chained. For a < b < c, write a < b && b < c.
    - when: "around comparison in operand of"
      say: A comparison is worked out before &, | and ^. Write (a & 1) == 0, with the brackets.
    - when: "-Wempty-body"
      say: >-
        The ; straight after the condition is an empty body, so the next statement runs in any case.
        Remove that ;.
    - when: "-Wmisleading-indentation"
      say: >-
        The next statement is indented as if it belonged to this one, but it does not. Add braces,
        or remove a ; after the condition.
    - when: "uninitialized"
      say: >-
        A variable is used before it has a value. Read it from the input before this line, or start
        it where it is declared, as in int sum = 0.
    - when: "comparison with string literal"
      say: >-
        The == operator compares where two texts are stored, and not their letters. Use strcmp, or
        std::string.
    - when: "-Wunused-value"
      say: >-
        This has no effect. Look for == in the place of =, or for a comma in the place of an
        operator.
    - when: ["-Warray-bounds", "-Waggressive-loop-optimizations"]
      say: This reaches outside the array. An array of n elements has the indexes 0 to n - 1.
    - when: ["-Woverflow", "-Wshift-count-overflow"]
      say: >-
        This value does not fit its type. An int holds about 2 * 10^9. For more, use long long, and
        write constants as in 1LL.
    - when: "-Wdiv-by-zero"
      say: This divides by zero.
    - when: "-Wsequence-point"
      say: >-
        This changes a variable and uses it again in one expression, in no fixed order. Make it two
        statements.
    - when: "-Wreturn-local-addr"
      say: A local variable ends with its function, so its address cannot be returned.
    - when: ["-Wmultichar", "character constant too long"]
      say: Single quotes hold one character. A text goes in double quotes.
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
    gcc -std=gnu17 -O2 -pipe -static -s -fsigned-char -ffp-contract=off -DONLINE_JUDGE
    -I. -o {out}/main {sources} -pthread -lm
  warning_flags: *c_warning_flags
  ignored_warnings: *c_ignored_warnings
  search_flags: *c_search_flags
  folders: [/usr/local/include, *time_zones]
  run: "{program}/main"
  version: gcc --version
  instruments: native
  error_lines: ["Assertion", "stack smashing"]
  message_hints: *c_message_hints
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
  ignored_warnings: &python_ignored_warnings [invalid escape sequence]
  run: python3 -Bs {program}/{main}
  warm_start: true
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
  instruments: python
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
      # The installation may have a module of this name too.
      own = sys.modules.pop(__name__)
      try:
          import sitecustomize
      except ImportError:
          sys.modules[__name__] = own
      finally:
          # Nothing of the student's can be imported before this.
          if os.environ.pop("JUDGE_WARM_START", None):
              try:
                  # To open it as text, PyPy would load modules that a fresh start does not have.
                  with open(start + "/warm.py", "rb") as warm:
                      steps = warm.read()
                  exec(steps, {})
              except BaseException:
                  os._exit(1)
      main = os.path.abspath(sys.argv[0] if getattr(sys, "argv", None) else "")
      if main.startswith(top + "/"):
          sys.path += filter(os.path.isdir, [top, top + "/src"])
          with open(main, "rb") as file:
              if os.path.dirname(main) != top or b"from ." in file.read():
                  with open(start + "/package.py") as package:
                      exec(package.read())
          file = package = None  # For end_at_once in warm.py.
      if "JUDGE_WATCH" in os.environ:
          with open(start + "/watch.py") as watcher:
              exec(compile(watcher.read(), watcher.name, "exec"),
                   {"__file__": watcher.name, "already_loaded": set(sys.modules)})
    # The interpreter's part of sandbox/supervisor/warm_start.hpp. Only a test's process gets to the end.
    .start/warm.py: |
      import _signal, os, sys
      def end_at_once():
          # Taking the interpreter apart costs more than a short test. It is left out only where
          # nothing could show it. __file__ is still there after sys.exit, whose status is unknown.
          try:
              if ("__file__" not in vars(sys.modules["__main__"]) and "last_value" not in vars(sys)
                      and (sys.stdout, sys.stderr) == streams
                      and sys.modules.keys().isdisjoint(["_ctypes", "weakref"])
                      and not any(hasattr(kind, "__del__") for kind in set(map(type, gc.get_objects())))):
                  sys.stdout.flush()
                  sys.stderr.flush()
                  os._exit(0)
          except Exception:
              pass
          gc.unfreeze()
      if sys.implementation.name == "cpython" and (3, 10) <= sys.version_info < (3, 14):
          loaded = set(sys.modules)
          import atexit, gc
          for name in set(sys.modules) - loaded:
              del sys.modules[name]
          streams = sys.stdout, sys.stderr
          atexit.register(end_at_once)
          # get_objects then gives only what the program has made.
          gc.freeze()
      scratch = os.getcwd()
      os.chdir("/")
      mask = _signal.pthread_sigmask(_signal.SIG_BLOCK, _signal.valid_signals())
      while os.fork() != 0:
          os.wait()
      if os.fork() != 0:
          os._exit(0)
      try:
          os.fork()
      except BlockingIOError:
          os.chdir(scratch)
          os.setpgid(0, 0)
          _signal.pthread_sigmask(_signal.SIG_SETMASK, mask)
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
  message_hints: &python_message_hints
    - when: "Missing parentheses in call to 'print'"
      say: >-
        This looks like Python 2. Programs run as Python 3, where print needs brackets: print(x).
    - when: ["U+201C", "U+201D", "U+2018", "U+2019"]
      say: >-
        These are curly quotes, as word processors and web pages write them. Type plain " or '
        again.
    - when: ["invalid character", "invalid non-printable character"]
      say: >-
        This line has a full-width or invisible character, as a Chinese or Japanese keyboard or
        pasted text gives. Type the line again with plain punctuation such as ; , ( ) and plain
        spaces.
    - when: "expected an indented block"
      say: The lines after a colon must be indented further than the line with the colon.
    - when: "unexpected indent"
      say: >-
        This line is indented although no block begins before it. Remove the spaces at its start.
    - when: "unindent does not match"
      say: This line must line up exactly with an earlier line of its block.
    - when: "TabError"
      say: The indentation mixes tabs and spaces. Use only spaces.
    - when: ["was never closed", "unmatched '", "does not match opening", "unexpected EOF"]
      say: A bracket is not matched here. Count the opening and the closing ones.
    - when: ["unterminated string", "EOL while scanning"]
      say: A text on this line has no closing quote.
    - when: "SyntaxError"
      with: "else if "
      say: Python writes else if as elif.
    - when: "expected ':'"
      say: >-
        A line that starts with if, elif, else, for, while, def or class must end with a colon. An
        else takes no condition.
    - when: "instead of '='"
      say: A single = assigns to a variable, and == compares. A condition needs ==.
    - when: "invalid syntax"
      with: ["&&", "||"]
      say: Python has the words and, or and not in the place of &&, || and !.
    - when: "invalid syntax"
      with: "++\n"
      say: Python has no ++. Write n += 1.
    - when: "outside function"
      say: >-
        A return must stand inside a function. Check its indentation, or use print to give the
        answer.
    - when: "invalid decimal literal"
      say: A name cannot start with a digit, and a product needs its *, as in 2 * x.
    - when: "invalid syntax"
      say: >-
        Python cannot read this line. Look at the marked place for a missing comma, operator,
        bracket or quote.
    - when: ["\"is\" with", "\"is not\" with"]
      say: >-
        The operator "is" asks whether two things are the same object. Use == or != to compare
        values.
    - when: "perhaps you missed a comma"
      say: >-
        Before this bracket, an operator or a comma is missing. A product needs its *, as in 2 * (a
        + b).
    - when: "assertion is always true"
      say: An assert takes no brackets round its condition and its message.
  self_test: &python_self_test |
    print(sum(map(int, input().split())))

java:
  name: Java
  extensions: [.java]
  package: default-jdk-headless
  compile: >-
    javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xmx1g -J-Xss16m
    -J-Dfile.encoding=UTF-8 -proc:none -encoding UTF-8 -cp .:.jars/* -d {out} {sources}
  warning_flags: -Xlint:divzero,empty,fallthrough
  ignored_warnings: ["[removal]", "[deprecation]"]
  # A small young generation leaves most of the heap to one large array.
  run: >-
    java -XX:+UseSerialGC -XX:NewRatio=12 -XX:ActiveProcessorCount=2 -XX:-UsePerfData
    -Xlog:disable -XX:+DisplayVMOutputToStderr -Xms{memory_mib}m -Xmx{memory_mib}m
    -Xss{stack_mib}m -Dfile.encoding=UTF-8 -Djava.io.tmpdir=. -Duser.home=. -DONLINE_JUDGE=true
    -cp {program}:{program}/.jars/* {class}
  version: javac -version
  instruments: java
  folders: ["{prefix}/conf", "{prefix}/release", /etc/java*]
  java_classes: true
  # Garbage fills the whole heap before it is collected, so the JVM itself cannot share the limit.
  runtime_memory: 128MiB
  out_of_memory: [java.lang.OutOfMemoryError]
  error_lines: ["Exception in thread"]
  message_hints:
    - when: "illegal character: '\\u201"
      say: >-
        These are curly quotes, as word processors and web pages write them. Type plain " or '
        again.
    - when: "illegal character: '\\u"
      say: >-
        This line has a full-width or invisible character, as a Chinese or Japanese keyboard or
        pasted text gives. Type the line again with plain punctuation such as ; , ( ) and plain
        spaces.
    - when: "unclosed string literal"
      say: A text on this line has no closing quote.
    - when: "unclosed character literal"
      say: Single quotes hold one character. A text goes in double quotes.
    - when: "reached end of file while parsing"
      say: >-
        A { has no } to close it. Indent the program evenly, and look for the block that never ends.
    - when: "class, interface"
      say: This stands outside any class. Look above it for a } too many.
    - when: "illegal start of expression"
      with: ["static ", "public ", "private "]
      say: A method cannot begin inside another. Look above this line for a missing }.
    - when: "';' expected"
      say: A semicolon is probably missing at the marked place.
    - when: ["')' expected", "']' expected", "'(' expected", "')' or ',' expected"]
      say: A bracket is not matched here. Count the opening and the closing ones.
    - when: "'else' without 'if'"
      say: >-
        This else belongs to no if. Put braces round the statements of the if, and no ; after its
        condition.
    - when: "cannot find symbol"
      with: ["class Scanner\n", "class ArrayList\n", "class List\n", "class HashMap\n",
             "class Map\n", "class HashSet\n", "class Set\n", "variable Arrays\n",
             "variable Collections\n"]
      say: This class must be imported. Put import java.util.*; at the top of the file.
    - when: "cannot find symbol"
      with: ["class BufferedReader\n", "class InputStreamReader\n", "class IOException\n",
             "class PrintWriter\n"]
      say: This class must be imported. Put import java.io.*; at the top of the file.
    - when: ["package system does not", "cannot find symbol"]
      with: ["package system ", "class string\n", "variable math\n"]
      say: >-
        Java minds capital letters: System, String and Math each begin with one.
    - when: "cannot find symbol"
      with: " variable IO\n"
      say: The class IO is new in Java 25. System.out.println works in every version.
    - when: "cannot find symbol"
      say: >-
        This name is not known here. Check its spelling and its capital letters, and that it is
        declared before this line and not inside other braces.
    - when: "possible lossy conversion"
      say: >-
        The value may not fit the variable's type. Give the variable the wider type, or add a cast
        such as (int) if the rest may be lost.
    - when: "cannot be converted to boolean"
      say: A condition must be true or false. A single = assigns, and == compares.
    - when: "incompatible types"
      say: This value is of another type than is needed here. Compare the two types in the message.
    - when: ["bad operand type", "incomparable types"]
      say: This operator does not work on the types that the message names.
    - when: ["cannot be applied to given types", "no suitable method"]
      say: >-
        This call does not fit the function. Check the number of arguments, their order and their
        types.
    - when: "might not have been initialized"
      say: >-
        A variable is read before it has a value. Give it one where it is declared, as in int sum =
        0.
    - when: "missing return statement"
      say: >-
        A function does not return the value it promises. End each path through it with a return.
    - when: "from a static context"
      say: >-
        A static method such as main can use only what is static too. Add static to its declaration,
        or make an object first.
    - when: "is already defined"
      say: >-
        This name is declared twice. To change a variable, leave its type out; for a new one, choose
        another name.
    - when: "unreported exception"
      say: Add throws Exception after the brackets of this method, and of those that call it.
    - when: "integer number too large"
      say: An int holds about 2 * 10^9. Write a larger number with an L, as in 1000000000000L.
    - when: "unreachable statement"
      say: This can never run, because a return, a break or an endless loop comes before it.
    - when: "[empty]"
      say: >-
        The ; straight after the condition is an empty body, so the next statement runs in any case.
        Remove that ;.
    - when: "[fallthrough]"
      say: >-
        The case before this one runs on into it. End that case with break, unless this is meant.
    - when: "[divzero]"
      say: This divides by zero.
  self_test: |
    public class Main {
      public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        System.out.println(in.nextLong() + in.nextLong());
      }
    }

# python3 comes first and so gets the .py files, unless judge.yaml states that extension here.
pypy3:
  name: PyPy 3
  extensions: [.py, .pypy]
  package: pypy3
  compile: [pypy3, -IS, -c, *check_python_syntax, "{main}"]
  ignored_warnings: *python_ignored_warnings
  run: pypy3 -Bs {program}/{main}
  warm_start: true
  locate: [pypy3, -IS, -c, *find_python]
  version: pypy3 --version
  instruments: python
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
  message_hints: *python_message_hints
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
