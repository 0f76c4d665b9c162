// Starts a student's program, to report its exception, or where it is when its time runs out.
// ../instruments.hpp describes what every watcher is told and what it prints. It has a package so
// that no class of the student's can hide one that it uses.
package judge_watch;

import java.io.BufferedInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

public final class Watch {
  private static final int MOST_FRAMES = 64;
  private static final long SAMPLING_NANOSECONDS = 300_000_000L;
  // On a busy machine, that time alone may give too few.
  private static final int LEAST_SAMPLES = 200;
  private static final String READERS = "java\\.util\\.Scanner|java\\.io\\..*(Reader|InputStream)";
  private static final PrintStream REPORT = System.err;
  private static volatile boolean hasInputEnded;

  public static void main(String[] args) {
    long[] orders =
        Arrays.stream(System.getenv("JUDGE_WATCH").split(" ")).mapToLong(Long::parseLong).toArray();
    PrintStream nowhere = new PrintStream(new Nowhere());
    System.setErr(nowhere);
    if (orders[4] == 0) System.setOut(nowhere);
    System.setIn(new BufferedInputStream(new Input()));
    Thread.setDefaultUncaughtExceptionHandler((thread, error) -> reportException(error));
    Thread program = new Thread(null, () -> runMain(args), "main", orders[3] * 1024);
    Thread sampler = new Thread(() -> sampleWhenDue(orders[0], orders[1], program));
    sampler.setDaemon(true);
    program.start();
    sampler.start();
  }

  private static void runMain(String[] args) {
    try {
      Method main = Class.forName(args[0]).getMethod("main", String[].class);
      main.setAccessible(true);
      main.invoke(null, (Object) Arrays.copyOfRange(args, 1, args.length));
    } catch (ReflectiveOperationException wrapped) {
      reportException(wrapped);
    }
  }

  private static String describe(StackTraceElement[] frames) {
    StringBuilder text = new StringBuilder();
    for (StackTraceElement frame : Arrays.copyOf(frames, Math.min(frames.length, MOST_FRAMES))) {
      String name = frame.getClassName();
      if (name.matches("(java|jdk|sun|judge_watch)\\..*")) continue;
      String folder = name.substring(0, name.lastIndexOf('.') + 1).replace('.', '/');
      text.append("at /own/" + folder + frame.getFileName() + ":" + frame.getLineNumber() + "\n");
    }
    return text.toString();
  }

  private static synchronized void finish(String report) {
    REPORT.print(report);
    REPORT.flush();
    Runtime.getRuntime().halt(0);
  }

  private static void reportException(Throwable thrown) {
    Throwable error = thrown;
    // The first cause is where the trouble began. Causes may form a ring.
    Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    while (error.getCause() != null && seen.add(error)) error = error.getCause();
    StackTraceElement[] frames = error.getStackTrace();
    String text = error.getMessage() == null ? "" : ": " + error.getMessage();
    finish(
        "judge: "
            + error.getClass().getSimpleName()
            + text.substring(0, Math.min(text.length(), 200)).replaceAll("\\s+", " ")
            + (frames.length > 0 ? "\njudge: thrown by " + frames[0].getClassName() : "")
            + "\n"
            + describe(frames));
  }

  private static void sampleWhenDue(long mostCpuMs, long mostWallMs, Thread program) {
    long start = System.nanoTime();
    // Most programs have ended by then, and need not wait for the classes below to load.
    pause(Math.min(mostCpuMs, mostWallMs) / 2);
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    while ((System.nanoTime() - start) / 1_000_000 < mostWallMs
        && Arrays.stream(threads.getAllThreadIds()).map(threads::getThreadCpuTime).sum()
            < mostCpuMs * 1_000_000) {
      pause(10);
    }
    @SuppressWarnings("deprecation") // Its successor needs Java 19.
    long busiest = program.getId();
    for (long id : threads.getAllThreadIds()) {
      if (threads.getThreadCpuTime(id) > mostCpuMs * 1_000_000 / 2) busiest = id;
    }
    Map<List<StackTraceElement>, Integer> samples = new LinkedHashMap<>();
    long end = System.nanoTime() + SAMPLING_NANOSECONDS;
    for (int taken = 0; taken < LEAST_SAMPLES || System.nanoTime() < end; ++taken) {
      ThreadInfo info = threads.getThreadInfo(busiest, MOST_FRAMES);
      if (info == null) return;
      samples.merge(Arrays.asList(info.getStackTrace()), 1, Integer::sum);
      LockSupport.parkNanos(50_000);
    }
    StringBuilder report = new StringBuilder();
    samples.forEach(
        (stack, count) -> {
          report.append("judge: sample " + count + "\n");
          report.append(describe(stack.toArray(new StackTraceElement[0])));
        });
    boolean isReading =
        samples.keySet().stream()
            .flatMap(List::stream)
            .anyMatch(frame -> frame.getClassName().matches(READERS));
    finish(report + "judge: " + (hasInputEnded && isReading ? "the input has ended" : "done") + "\n");
  }

  private static void pause(long milliseconds) {
    LockSupport.parkNanos(milliseconds * 1_000_000);
  }

  private static final class Input extends FileInputStream {
    Input() {
      super(FileDescriptor.in);
    }

    @Override
    public int read(byte[] into, int offset, int size) throws IOException {
      int count = super.read(into, offset, size);
      if (count < 0) hasInputEnded = true;
      return count;
    }
  }

  private static final class Nowhere extends OutputStream {
    @Override
    public void write(int value) {}

    @Override
    public void write(byte[] bytes, int offset, int size) {}
  }
}
