// Tests that passwords and secrets stay out of traces, scripts, reports and the state folder, and
// what a trace records when an action's target has to be found again.
#include <filesystem>

#include "features/replay/replay.hpp"
#include "features/trace/password_memory.hpp"
#include "features/trace/recorder.hpp"
#include "os/files.hpp"
#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

struct ShownPasswords : InMemory {
  ShownPasswords() {
    add_replay_command(table);
    field.node.states.set(State::Password);
    field.node.bounds = {110, 110, 100, 40};
    button("Show").on_press = [this] { field.node.states.set(State::Password, false); };
  }

  Json in_main(const Words& words) const { return json(words + Words{"--window", "Main"}); }

  std::string all_files() const {
    std::string all;
    for (const auto& file : std::filesystem::recursive_directory_iterator(scratch.folder())) {
      if (file.is_regular_file()) all += content_of(file.path().string());
    }
    return all;
  }

  Control& field = world.add(main.root, Role::Edit, "Password");
};

TEST_F(ShownPasswords, StayOutOfTheTraceWhereverTheyAppear) {
  button("Tell").on_press = [&] {
    world.add(main.root, Role::Text, "It is Hunter\"2!");
    world.add(main.root, Role::Edit, "Copy").node.value =
        std::string(40, '.') + "Hunter\"2" + std::string(400, '.');
  };
  text({"trace", "start", "trace"});
  in_main({"fill", "Password", "--secret", "Hunter1"});
  in_main({"fill", "Password", "Hunter\"2"});
  in_main({"click", "Show"});
  text({"trace", "stop"});
  text({"trace", "start", "trace"});
  in_main({"click", "Tell"});
  in_main({"wait", "--target", "Password", "--value", "Hunter\"2"});
  in_main({"read", ref("It is Hunter\"2!")});
  in_main({"fill", "Copy", "Hunter\"2"});
  in_main({"fill", "Password", "Hunter3"});
  text({"trace", "view", "trace", "--out", "page"});
  const std::string script = text({"trace", "export", "trace"});
  EXPECT_THAT(content_of(scratch / "trace"), HasSubstr("It is [withheld]!"));
  EXPECT_THAT(content_of(scratch / "trace") + content_of(scratch / "page") + script,
              Not(HasSubstr("Hunter")));
  EXPECT_THAT(script, testing::AllOf(HasSubstr("click Show\nclick Tell\n"),
                                     HasSubstr("--secret PASSWORD_2")));
}

TEST_F(ShownPasswords, StayOutEvenIfTheTraceDidNotSeeThemEntered) {
  field.node.value = "Hunter2";
  text({"trace", "start", "trace"});
  EXPECT_EQ(outcome_of(in_main({"click", "Show"})), "changed");
  EXPECT_THAT(all_files(), Not(HasSubstr("Hunter2")));
}

TEST_F(ShownPasswords, AreForgottenOnceTheTraceAndTheProgramHaveEnded) {
  text({"trace", "start", "trace"});
  in_main({"fill", "Password", "Hunter2"});
  Session session(context, factory);
  EXPECT_TRUE(PasswordMemory(session).is_in("a Hunter2"));
  EXPECT_THAT(all_files(), Not(HasSubstr("Hunter2")));
  world.close(main);
  text({"trace", "stop"});
  EXPECT_FALSE(PasswordMemory(session).is_in("a Hunter2"));
}

TEST_F(ShownPasswords, HaveAStoredMemoryWhoseVersionOneOpens) {
  write_file(state_folder(context, "tracing") + "/a8c7f832281a39c5-passwords",
             content_of(SOURCE_FOLDER "/tests/fixtures/passwords-format-1"));
  Session session(context, factory);
  const PasswordMemory passwords(session);
  EXPECT_EQ(passwords.masked("It is Hunter2."), "It is [withheld].");
  EXPECT_TRUE(passwords.is_password_field({.process = {1, 1}}, {.role = Role::Edit}, "Password"));
}

TEST_F(ShownPasswords, StayOutOfAReplaysReports) {
  world.add(main.root, Role::Edit, "Name");
  write_file(scratch / "script",
             "window Main\nfill Name Annabel\nfill Password \"Hunter\\u0031\"\nfill Password "
             "${P}\nclick Show\n"
             "expect --target Password --value ${P}x\nfill Password Hunter3\n");
  const Result result =
      run({"replay", "script", "-q", "--timeout", "0", "--set", "P=Hunter2", "--junit", "out.xml"});
  EXPECT_EQ(result.json()["line"], 6);
  EXPECT_FALSE(result.json().contains("screenshot"));
  const std::string junit = content_of(scratch / "out.xml");
  EXPECT_THAT(junit + result.text() + result.json().dump(), Not(HasSubstr("Hunter")));
  EXPECT_THAT(junit,
              testing::AllOf(HasSubstr("fill Name Annabel"), HasSubstr("fill Password ${P}")));
}

TEST_F(ShownPasswords, ALentSecretDoesNotReachTheRefStoreInARoute) {
  context.environment["DESKHAND_SECRET_BANK"] = "Hunter2";
  world.add(main.root, Role::Button, "Hunter2").node.native_id.route = "uia\nlist\nHunter2";
  EXPECT_THAT(text({"snapshot"}), HasSubstr("[secret BANK]"));
  EXPECT_THAT(all_files(), testing::AllOf(HasSubstr("list"), Not(HasSubstr("Hunter2"))));
}

TEST_F(ShownPasswords, ARecordFollowsAnActionWhoseTargetWasFoundAgain) {
  Control& first = world.add(main.root, Role::Edit, "First");
  Control& second = world.add(main.root, Role::Edit, "Second");
  Session session(context, factory);
  session.deadline = Deadline(Duration{60'000});
  const auto found = [&](const std::string& name) {
    return resolve(session, {parse_target(name), TitleOrProgram{"Main"}}, Purpose::Act);
  };
  const ActionRequest request{.action = action::Fill{"Hunter2"}};
  TraceRecorder recorder(session, false);
  recorder.before_action(request, found("First"), Privacy::Plain);
  recorder.before_action(request, found("Second"), Privacy::Plain);
  // These changes come before the action, so they are not its changes.
  first.node.value = "changed by itself";
  second.node.states.set(State::Password);
  world.rebuild(second);
  const ResolvedTarget last = found("Second");
  world.add(main.root, Role::Text, "Saved");
  recorder.after_action(request, last, {.effect = Effect::Changed},
                        session.read(last.snapshot.window));
  const TraceRecord& record = recorder.record();
  ASSERT_EQ(record.targets.size(), 1U);
  EXPECT_EQ(record.targets.front().selector, "Second");
  EXPECT_NE(record.privacy, Privacy::Plain);
  ASSERT_EQ(record.changes.size(), 1U);
  EXPECT_EQ(record.changes.added.at(0).name, "Saved");
}

}  // namespace
}  // namespace deskhand::test
