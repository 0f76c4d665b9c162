// The adapter for JUnit 4.
package judge_unit;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.junit.Assert;
import org.junit.Test;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.Result;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

public final class JUnit4 {
  /** This runs first, so that the student is not charged for loading the framework's classes. */
  public static final class WarmUp {
    @Test
    public void passes() {
      Assert.assertEquals(1, 1);
    }
  }

  public static void main(String[] arguments) throws Exception {
    Report report = new Report();
    if (report.wanted.isEmpty()) {
      for (Class<?> each : Report.classes()) {
        if (!hasTests(each)) continue;
        int place = 0;
        for (String name : casesOf(each, Request.aClass(each).getRunner().getDescription())) {
          report.sayCase(each.getName() + "#" + place++ + "#" + name, each.getName(), name);
        }
      }
      report.finish(true);
    }
    new JUnitCore().run(WarmUp.class);
    report.start();
    run(report);
  }

  private static boolean hasTests(Class<?> type) {
    if (Modifier.isAbstract(type.getModifiers())) return false;
    for (Method method : type.getMethods()) {
      if (method.isAnnotationPresent(Test.class)) return true;
    }
    return type.isAnnotationPresent(RunWith.class)
        || junit.framework.TestCase.class.isAssignableFrom(type);
  }

  /** Leaves out the cases of a suite's other classes, since each class is listed separately. */
  private static List<String> casesOf(Class<?> type, Description node) {
    List<String> names = new ArrayList<>();
    if (node.isTest() && node.getClassName().equals(type.getName())) {
      names.add(node.getMethodName() == null ? "" : oneLine(node.getMethodName()));
    }
    for (Description child : node.getChildren()) names.addAll(casesOf(type, child));
    return names;
  }

  private static String oneLine(String text) {
    return String.valueOf(text).replace('\n', ' ');
  }

  private static void run(Report report) throws ClassNotFoundException {
    String[] parts = report.wanted.split("#", 3);
    Class<?> type = Class.forName(parts[0], false, JUnit4.class.getClassLoader());
    Runner runner = Request.aClass(type).getRunner();
    // A case's name may include a parameter as the student's code prints it, and so differ from
    // the name that it had with the reference. The case is then found by its place.
    List<String> names = casesOf(type, runner.getDescription());
    int place = Integer.parseInt(parts[1]);
    String name = names.contains(parts[2]) || place >= names.size() ? parts[2] : names.get(place);
    Filter filter =
        new Filter() {
          @Override
          public boolean shouldRun(Description node) {
            return oneLine(node.getMethodName()).equals(name)
                || node.getChildren().stream().anyMatch(this::shouldRun);
          }

          @Override
          public String describe() {
            return report.wanted;
          }
        };
    JUnitCore core = new JUnitCore();
    core.addListener(
        new RunListener() {
          @Override
          public void testFailure(Failure failure) {
            report.fail(failure.getException());
          }

          @Override
          public void testAssumptionFailure(Failure failure) {
            report.say("skipped", failure.getMessage());
          }

          @Override
          public void testIgnored(Description node) {
            report.say("skipped", "it is marked with @Ignore");
          }
        });
    Request all = Request.runner(runner);
    Result result = core.run(name.isEmpty() ? all : all.filterWith(filter));
    report.finish(result.wasSuccessful() && result.getRunCount() > 0);
  }
}
