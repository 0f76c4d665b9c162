// The adapter for JUnit 5.
package judge_unit;

import static java.util.Collections.singletonList;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectUniqueId;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

public final class JUnit5 {
  /** This runs first, so that the student is not charged for loading the framework's classes. */
  static final class WarmUp {
    @Test
    void passes() {
      Assertions.assertEquals(1, 1);
    }
  }

  private final Report report;
  private final Launcher launcher = LauncherFactory.create();
  private boolean hasPassed;

  private JUnit5(Report report) {
    this.report = report;
  }

  public static void main(String[] arguments) throws Exception {
    JUnit5 adapter = new JUnit5(new Report());
    if (adapter.report.wanted.isEmpty()) adapter.listAll();
    adapter.run();
  }

  private LauncherDiscoveryRequest request(List<? extends DiscoverySelector> selectors) {
    LauncherDiscoveryRequestBuilder builder = LauncherDiscoveryRequestBuilder.request();
    if (report.runsDisabled) {
      builder.configurationParameter(
          "junit.jupiter.conditions.deactivate", "org.junit.*.DisabledCondition");
    }
    return builder.selectors(selectors).build();
  }

  private void listAll() throws Exception {
    List<DiscoverySelector> classes = new ArrayList<>();
    for (Class<?> each : Report.classes()) classes.add(selectClass(each));
    TestPlan plan = launcher.discover(request(classes));
    for (TestIdentifier root : plan.getRoots()) list(plan, root, "");
    report.finish(true);
  }

  private void list(TestPlan plan, TestIdentifier node, String outerClass) {
    Object source = node.getSource().orElse(null);
    String owner = source instanceof ClassSource ? ((ClassSource) source).getClassName() : outerClass;
    List<TestIdentifier> cases = new ArrayList<>();
    if (!node.isTest() && source instanceof MethodSource) cases = instancesOf(node);
    // A method with no instances is still listed, so that its failure is shown to the teacher.
    if (cases.isEmpty() && (node.isTest() || source instanceof MethodSource)) cases.add(node);
    for (TestIdentifier each : cases) {
      String method = each.getLegacyReportingName().replaceFirst("^(\\w+)\\([^)]*\\)", "$1");
      report.sayCase(each.getUniqueId(), owner, method);
    }
    for (TestIdentifier child : plan.getChildren(node)) list(plan, child, owner);
  }

  /** A parameterised, repeated or dynamic test shows its instances only when it runs. */
  private List<TestIdentifier> instancesOf(TestIdentifier method) {
    List<TestIdentifier> instances = new ArrayList<>();
    launcher.execute(
        request(singletonList(selectUniqueId(method.getUniqueId()))),
        new TestExecutionListener() {
          @Override
          public void dynamicTestRegistered(TestIdentifier node) {
            if (node.isTest()) instances.add(node);
          }
        });
    return instances;
  }

  private void run() {
    launcher.execute(request(singletonList(selectClass(WarmUp.class))));
    report.start();
    launcher.execute(
        request(singletonList(selectUniqueId(report.wanted))),
        new TestExecutionListener() {
          @Override
          public void executionSkipped(TestIdentifier node, String reason) {
            report.say("skipped", reason);
          }

          @Override
          public void executionFinished(TestIdentifier node, TestExecutionResult result) {
            Throwable cause = result.getThrowable().orElse(null);
            if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
              report.say("skipped", cause == null ? "" : cause.getMessage());
            } else if (cause != null) {
              report.fail(cause);
            } else if (node.isTest() && node.getUniqueId().equals(report.wanted)) {
              hasPassed = true;
            }
          }
        });
    report.finish(hasPassed);
  }
}
