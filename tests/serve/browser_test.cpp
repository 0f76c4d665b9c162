// The student's and the staff's jobs, in a real browser.

#include <fmt/core.h>

#include "tests/serve/server.hpp"
#include "tests/support/browser.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

class ServedPages : public Server {
 protected:
  std::string url() const { return announcement["url"]; }
  void open_link(const std::string& who) { browser.visit(url() + "/login/" + code_of(who)); }
  std::string text() { return browser.evaluate("document.body.innerText"); }
  void wait_for_text(const std::string& wanted) {
    browser.wait_for(
        fmt::format("document.readyState === 'complete' && document.body.innerText.includes({})",
                    Json(wanted).dump()));
  }

  void press(const std::string& key, int code) {
    browser.call("Input.dispatchKeyEvent", {{"type", "keyDown"},
                                            {"key", key},
                                            {"windowsVirtualKeyCode", code},
                                            {"text", key == "Enter" ? "\r" : ""}});
    browser.call("Input.dispatchKeyEvent",
                 {{"type", "keyUp"}, {"key", key}, {"windowsVirtualKeyCode", code}});
  }
  void type(const std::string& typed) { browser.call("Input.insertText", {{"text", typed}}); }
  /// Presses Tab until the control with this id or text has the focus.
  void tab_to(const std::string& name) {
    const std::string is_there =
        fmt::format("[document.activeElement.id, document.activeElement.textContent].includes({})",
                    Json(name).dump());
    for (int presses = 0; browser.evaluate(is_there) != true; ++presses) {
      ASSERT_LT(presses, 60) << name << " cannot be reached on " << text();
      press("Tab", 9);
    }
  }
  void activate(const std::string& name) {
    tab_to(name);
    browser.evaluate("window.isOld = true");
    press("Enter", 13);
    browser.wait_for("!window.isOld && document.readyState === 'complete'");
  }

  void use_phone() {
    browser.call("Emulation.setDeviceMetricsOverride",
                 {{"width", 360}, {"height", 740}, {"deviceScaleFactor", 1}, {"mobile", false}});
  }
  bool fits() {
    return browser.evaluate(
        "document.documentElement.scrollWidth <= document.documentElement.clientWidth");
  }

  Browser browser;
};

TEST_F(ServedPages, AStudentWorksWithAKeyboardAloneOnAPhone) {
  scratch.write("sum/attachments/sum.py", "# Write your program here.\n");
  start();
  use_phone();
  open_link("ada");
  EXPECT_EQ(browser.evaluate("location.pathname"), "/");
  EXPECT_TRUE(fits());
  activate("Sum");
  EXPECT_EQ(browser.evaluate("document.querySelectorAll('.katex').length"), 2);
  EXPECT_TRUE(fits());

  tab_to("text-1");
  browser.evaluate("document.activeElement.select()");
  type("for line in [input()]:");
  press("Enter", 13);
  press("Tab", 9);
  type("a, b = map(int, line.split())");
  press("Enter", 13);
  type("print([a + b][a % 2])");
  wait_for_text("Your draft is saved");
  browser.visit(url() + "/problems/sum");
  EXPECT_EQ(browser.evaluate("document.querySelector('.editor').value"),
            "for line in [input()]:\n    a, b = map(int, line.split())\n    print([a + b][a % 2])");
  browser.evaluate(
      "document.querySelector('.editor').click(); document.querySelector('.editor').focus()");
  press("Escape", 27);
  tab_to("input");
  type("1000 234");
  activate("Run");
  wait_for_text("1234");

  browser.visit(url() + "/problems/sum");
  activate("Hand in what you typed");
  browser.evaluate("window.wasNotReloaded = true");
  wait_for_text("Index out of range");
  EXPECT_EQ(browser.evaluate("window.wasNotReloaded"), true);
  EXPECT_EQ(browser.evaluate("document.querySelector('.faulty').textContent"),
            "    print([a + b][a % 2])");
  EXPECT_THAT(text(), AllOf(HasSubstr("Receipt"), HasSubstr("Test sample/1"), HasSubstr("counts")));
  EXPECT_TRUE(fits());
  EXPECT_THAT(browser.errors(), IsEmpty());
  EXPECT_THAT(browser.requests(), Each(testing::AnyOf(StartsWith(url()), StartsWith("data:"))));
}

TEST_F(ServedPages, ASlowAnswerDoesNotCallLaterTypingSaved) {
  start();
  open_link("ada");
  browser.visit(url() + "/problems/sum");
  browser.evaluate(
      "window.saves = [];"
      "window.fetch = () => new Promise((answer) => saves.push(answer));"
      "document.getElementById('input').focus()");
  type("1");
  browser.wait_for("saves.length === 1");
  type("2");
  browser.evaluate("saves[0]({ok: true})");
  browser.wait_for("saves.length === 2");
  EXPECT_THAT(text(), testing::Not(HasSubstr("Your draft is saved")));
  browser.evaluate("saves[1]({ok: true})");
  wait_for_text("Your draft is saved");
}

TEST_F(ServedPages, AVerdictArrivesForUploadedFilesWithoutAReload) {
  start();
  open_link("ada");
  browser.visit(url() + "/problems/sum");
  const Json field =
      browser.call("Runtime.evaluate", {{"expression", "document.getElementById('files')"}});
  browser.call("DOM.setFileInputFiles",
               {{"objectId", field["result"]["objectId"]},
                {"files",
                 {scratch.write("main.py", "import time, helper\ntime.sleep(0.3)\n" +
                                               std::string(sum_in_python)),
                  scratch.write("helper.py", "pass\n")}}});
  activate("Hand in the files");
  browser.evaluate("window.wasNotReloaded = true");
  wait_for_text("Accepted");
  EXPECT_EQ(browser.evaluate("window.wasNotReloaded"), true);
  const CommandResult sums =
      run_command(scratch.path(), {"sh", "-c", "sha256sum helper.py main.py | sha256sum"});
  EXPECT_THAT(text(), HasSubstr(sums.output.substr(0, 64)));
  browser.wait_for("!document.querySelector('[data-refresh]')");
}

TEST_F(ServedPages, TheStaffWatchTheClassAndHostileTextStaysText) {
  const std::string markup = "<img src=x onerror=alert(1)>";
  scratch.write("roster.csv", scratch.read("roster.csv") + "eve," + markup + ",eve@example.edu\n");
  start();
  browser.visit(announcement["staff_link"]);
  EXPECT_THAT(text(), HasSubstr("Nothing has been handed in yet"));
  browser.evaluate("window.wasNotReloaded = true");
  const std::string hostile = fmt::format("print('</textarea></pre>{}')\n", markup);
  const std::string eves = hand_in("eve", hostile, "%3Cimg%20src=x%3E%22.py");
  hand_in("ada", half_right);
  hand_in("bo", half_right);
  wait_for_text("2 students fail secret/2");
  wait_for_text("0 of 3 accepted");
  EXPECT_EQ(browser.evaluate("window.wasNotReloaded"), true);
  tab_to("search");
  type("bo ex");
  EXPECT_EQ(browser.evaluate("document.querySelectorAll('#marks tbody tr:not([hidden])').length"),
            1);
  activate("WA");
  EXPECT_THAT(text(), AllOf(HasSubstr("Bo Example"), HasSubstr("2000000000 2000000000")));

  outcome(eves);
  use_phone();
  for (const std::string& target :
       {std::string("/staff"), "/submissions/" + eves, std::string("/staff/people/4")}) {
    browser.visit(url() + target);
    EXPECT_THAT(text(), HasSubstr(markup));
    EXPECT_EQ(browser.evaluate("document.images.length"), 0);
    EXPECT_TRUE(fits()) << target;
  }
  send("POST", "/problems/sum/draft",
       {{"Authorization", "Bearer " + code_of("staff")},
        {"Content-Type", "application/x-www-form-urlencoded"}},
       "name=sum.py&text=%0A%0C%3C/textarea%3E%3Cimg%3E");
  browser.visit(url() + "/problems/sum");
  EXPECT_EQ(browser.evaluate("document.querySelector('.editor').value"), "\n\f</textarea><img>");

  browser.visit(url() + "/staff");
  scratch.write("sum/data/secret/2.ans", "1852516352\n");
  activate("Rejudge sum");
  wait_for_text("2 of 3 accepted");
  EXPECT_THAT(browser.errors(), IsEmpty());
}

}  // namespace
}  // namespace judge::test
