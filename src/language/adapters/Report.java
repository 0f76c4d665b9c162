// The adapters for Java use this class to read judge's orders and to report the outcome.
package judge_unit;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

final class Report {
  private static final String FRAMEWORKS = "(java|jdk|sun|junit|judge_\\w+|org\\.(junit|assertj|hamcrest))\\..*";

  final boolean runsDisabled;
  /** Empty if the cases are to be listed. */
  final String wanted;

  private final String password;
  private final List<String> files = new ArrayList<>();
  private final PrintStream output;
  private int failures;

  /** Reads the orders from stdin before the student's code can read the password in them. */
  Report() throws IOException {
    String[] orders;
    try (BufferedReader reader =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))) {
      orders = reader.lines().toArray(String[]::new);
    }
    System.setIn(new ByteArrayInputStream(new byte[0]));
    password = orders[0];
    runsDisabled = orders[1].equals("1");
    wanted = orders[2];
    for (String file : Arrays.copyOfRange(orders, 3, orders.length)) {
      files.add(file.substring(file.lastIndexOf('/') + 1));
    }
    output = new PrintStream(new FileOutputStream(FileDescriptor.out), false, "UTF-8");
    System.setOut(
        new PrintStream(System.out, true, "UTF-8") {
          @Override
          public void close() {
            flush();
          }
        });
  }

  /** Lists every compiled class except the adapter's own, without initialising any of them. */
  static List<Class<?>> classes() throws Exception {
    Path top = Paths.get(Report.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    List<Class<?>> classes = new ArrayList<>();
    try (Stream<Path> paths = Files.walk(top)) {
      for (Object path : paths.map(top::relativize).sorted().toArray()) {
        String name = path.toString().replace('/', '.');
        if (!name.endsWith(".class") || name.startsWith("judge_")) continue;
        name = name.substring(0, name.length() - ".class".length());
        classes.add(Class.forName(name, false, Report.class.getClassLoader()));
      }
    }
    return classes;
  }

  void say(Object... fields) {
    StringBuilder line = new StringBuilder("\036judge");
    for (Object field : fields) {
      String text = String.valueOf(field).replace('\036', ' ').replace('\037', ' ');
      line.append('\037').append(text, 0, Math.min(text.length(), 4000));
    }
    output.print(line.append('\036'));
    output.flush();
  }

  void sayCase(String id, String className, String method) {
    String owner = className.substring(className.lastIndexOf('.') + 1).replace('$', '.');
    say("case", id, owner + "." + method, owner.split("\\.")[0],
        folderOf(className) + owner.split("\\.")[0] + ".java");
  }

  /** Gives the folder of a class's package, which tells apart two files with the same name. */
  private static String folderOf(String className) {
    return className.substring(0, className.lastIndexOf('.') + 1).replace('.', '/');
  }

  /** Reports the CPU time so far, which is the framework's and is not charged to the student. */
  void start() {
    com.sun.management.OperatingSystemMXBean system =
        (com.sun.management.OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    say("started", system.getProcessCpuTime() / 1000);
  }

  void fail(Throwable error) {
    boolean isAssertion = error instanceof AssertionError;
    if (System.getenv("JUDGE_WATCH") != null && !isAssertion) {
      Thread.getDefaultUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), error);
    }
    if (++failures > 10) return;
    boolean isPlain = isAssertion && error.getMessage() != null;
    StringBuilder text = new StringBuilder(isPlain ? error.getMessage().trim() : error.toString());
    if (!isPlain && error.getCause() != null) text.append("\ncaused by ").append(error.getCause());
    String file = "";
    int line = 0;
    int calls = 0;
    for (StackTraceElement frame : error.getStackTrace()) {
      if (frame.getClassName().matches(FRAMEWORKS)) continue;
      if (files.contains(frame.getFileName())) {
        file = folderOf(frame.getClassName()) + frame.getFileName();
        line = frame.getLineNumber();
        break;
      }
      if (++calls > 5) continue;
      text.append("\nin ").append(frame.getFileName()).append(", line ");
      text.append(frame.getLineNumber());
    }
    say(isAssertion ? "failure" : "error", file, line, text);
  }

  /** Exits at once, without waiting for threads that the student's code has left running. */
  void finish(boolean hasPassed) {
    System.out.flush();
    if (hasPassed && failures == 0) say("passed", password);
    Runtime.getRuntime().halt(0);
  }
}
