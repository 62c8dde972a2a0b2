#include "engine/doctor/self_test.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/act/action.hpp"
#include "engine/capture/camera.hpp"
#include "engine/capture/text_reading.hpp"
#include "engine/desktop/launch.hpp"
#include "engine/doctor/steps.hpp"
#include "os/files.hpp"
#include "platform/conventions.hpp"

namespace deskhand {
namespace {

constexpr std::string_view sample_text = "Spaß 你好 😀";

class SelfTest {
 public:
  explicit SelfTest(Session& session) : session_(session) {}

  std::vector<Check> run() && {
    if (!step("launch", &SelfTest::launch) || !step("snapshot", &SelfTest::snapshot))
      return std::move(checks_);
    step("fill", &SelfTest::fill);
    step("type", &SelfTest::type);
    // Only the test window that deskhand draws itself has a check box and an Ask button.
    if (ref_of(Role::CheckBox)) step("check", &SelfTest::check);
    if (ref_of(Role::CheckBox)) step("ocr", &SelfTest::read_pixels);
    if (ref_of(Role::Button, "Ask")) step("modal dialog", &SelfTest::ask);
    if (step("click", &SelfTest::confirm)) step("stale ref", &SelfTest::press_again);
    return std::move(checks_);
  }

 private:
  bool step(std::string_view name, std::string (SelfTest::*work)()) {
    return steps_.run(name, [&] { return (this->*work)(); });
  }

  static ElementRef ref_in(const View& view, Role role, std::string_view name) {
    const auto found = std::ranges::find_if(view.elements, [&](const Element& element) {
      return element.node.role == role && (name.empty() || element.name == name);
    });
    return found == view.elements.end() ? ElementRef{} : found->ref;
  }

  ElementRef ref_of(Role role, std::string_view name = {}) const {
    return ref_in(view_, role, name);
  }

  Outcome expect(Effect effect, ElementRef ref, ActionRequest request) {
    request.target = {.target = ref};
    Outcome outcome = act(session_, request);
    if (outcome.effect == effect) return outcome;
    throw unexpected_result(
        formatted("the effect was {}, not {}", name_of(outcome.effect), name_of(effect)));
  }

  std::string launch() {
    const LaunchRequest dialog = session_.platform().processes().test_dialog("deskhand self-test");
    launched_ = launch_program(session_, {.launch = dialog});
    return quote_if_needed(launched_.window.value_or(Window{}).process_name);
  }

  std::string snapshot() {
    const WindowSnapshot snapshot = session_.read(launched_.window.value_or(Window{}));
    view_ = view_of(session_, snapshot, default_budget);
    if (!ref_of(Role::Edit) || !ref_of(Role::Button, "OK"))
      throw unexpected_result("the field or the OK button is missing; close the window by hand");
    return formatted("{} elements through {}", view_.elements.size(), snapshot.tree().source);
  }

  std::string fill() {
    return effect_and_route(
        expect(Effect::Changed, ref_of(Role::Edit), {action::Fill{std::string(sample_text)}}));
  }

  std::string type() {
    std::vector<Chord> keys = keystrokes_for("!é");
    keys.insert(keys.begin(), chord_for(EditingCommand::GoToEndOfLine));
    const Outcome outcome = expect(Effect::Changed, ref_of(Role::Edit), {action::Keys{keys}});
    expected_ += "!é";
    return effect_and_route(outcome);
  }

  std::string check() {
    return effect_and_route(expect(Effect::Changed, ref_of(Role::CheckBox), {action::Check{}}));
  }

  std::string read_pixels() {
    const std::string label = "Option";
    const Image image = Camera(session_, {.window = view_.window.ref}).shoot();
    TextInPicture text;
    try {
      text = read_text(session_, image, {});
    } catch (const Error& error) {
      if (error.code == Code::Unsupported) throw NotRun(error.what(), error.hint);
      throw;
    }
    const bool has_label = std::ranges::any_of(text.phrases, [&](const Phrase& phrase) {
      return contains_ignoring_case(phrase.text, label);
    });
    if (has_label) return formatted("{} read the check box's label", text.engine);
    throw unexpected_result(
        formatted("{} read {} phrases, and the check box's label was not among them", text.engine,
                  text.phrases.size()));
  }

  std::string ask() {
    const View dialog =
        expect(Effect::Dialog, ref_of(Role::Button, "Ask"), {}).view.value_or(View{});
    // The button is found by its role, because its name depends on the system's language.
    const ElementRef button = ref_in(dialog, Role::Button, {});
    if (!button) throw unexpected_result("the dialog shows no button; close it by hand");
    const std::string_view source = session_.read(dialog.window).tree().source;
    expect(Effect::Closed, button, {});
    return formatted("read through {}, and answered", source);
  }

  std::string confirm() {
    const Outcome outcome = expect(Effect::Closed, ref_of(Role::Button, "OK"), {});
    constexpr std::size_t max_log_bytes = 1U << 20U;
    const Deadline patience = session_.deadline.within(session_.timing.activation);
    while (read_file(launched_.log, max_log_bytes).value_or("").find(expected_) ==
           std::string::npos) {
      if (patience.passed()) throw unexpected_result("the program did not get the text");
      patience.sleep(session_.timing.poll);
    }
    return effect_and_route(outcome) + ", and the program got the text";
  }

  std::string press_again() {
    try {
      act(session_,
          {.action = action::Click{}, .target = TargetQuery{.target = ref_of(Role::Button, "OK")}});
    } catch (const Error& error) {
      if (error.code != Code::StaleRef) throw;
      return "refused";
    }
    throw unexpected_result("a closed window's button was pressed");
  }

  Session& session_;
  std::vector<Check> checks_;
  SelfTestSteps steps_{"self-test", checks_};
  Launched launched_;
  View view_;
  std::string expected_{sample_text};
};

}  // namespace

std::vector<Check> run_self_test(Session& session) { return SelfTest(session).run(); }

}  // namespace deskhand
