#include "engine/doctor/program_trial.hpp"

#include <algorithm>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/desktop/launch.hpp"

namespace deskhand {

ElementTest with_id(ControlIds ids, Roles roles) {
  return [ids = std::move(ids), roles](const Element& element) {
    return std::ranges::find(ids, element.node.id.empty() ? element.name : element.node.id) !=
               ids.end() &&
           (roles.empty() || roles.has(element.node.role));
  };
}

std::string ProgramTrial::launch(const LaunchRequest& request, const std::string& title_part) {
  const std::vector<Window> before = session_.windows();
  ProgramRequest program{.launch = request};
  if (!title_part.empty()) program.window = TitleOrProgram{title_part};
  try {
    window_ = launch_program(session_, program).window.value_or(Window{});
  } catch (const Error& error) {
    if (error.code == Code::NotFound) throw NotRun("the program is not installed");
    if (error.code == Code::PolicyDenied) throw NotRun(error.what());
    throw;
  }
  is_new_ =
      std::ranges::find(before, window_.window_handle, &Window::window_handle) == before.end();
  return formatted("{}, in {}", quote_if_needed(window_.process_name),
                   is_new_ ? "a new window" : "a window that was open already");
}

void ProgramTrial::require_new_window() const {
  if (!is_new_) throw NotRun("the window is the user's own", "close it, and run the test again");
}

std::optional<Element> ProgramTrial::find(const Window& window, const ElementTest& test) {
  constexpr std::size_t whole_window = std::size_t{1} << 20U;
  const WindowSnapshot snapshot = session_.read(window);
  reader_ = snapshot.tree().source;
  const View view = view_of(session_, snapshot, whole_window);
  const auto found = std::ranges::find_if(view.elements, test);
  return found == view.elements.end() ? std::nullopt : std::optional(*found);
}

Element ProgramTrial::await(const Window& window, const std::string& what,
                            const ElementTest& test) {
  std::optional<Element> found;
  try {
    await(formatted("{} was not found", what),
          [&] { return (found = find(window, test)).has_value(); });
  } catch (const Error& error) {
    if (reader_.empty()) throw;
    throw Error(error.code, formatted("{}, reading {}", error.what(), through_reader()),
                error.hint);
  }
  return found.value_or(Element{});
}

void ProgramTrial::await(const std::string& failure, const std::function<bool()>& is_done) {
  constexpr Duration patience{10'000};
  if (!poll_for(session_, patience, is_done)) throw unexpected_result(failure);
}

Outcome ProgramTrial::act_on(const Element& element, action::Any action) {
  try {
    return act(session_, {.action = std::move(action),
                          .target = TargetQuery{.target = element.ref},
                          .report = Report::Quiet});
  } catch (const Error& error) {
    throw Error(error.code, formatted("{}, acting {}", error.what(), through_reader()), error.hint);
  }
}

std::string ProgramTrial::close_window() {
  if (!window_.ref) throw NotRun("no window was opened");
  if (!is_new_) throw NotRun("the window was open before the test, so it stays open");
  act(session_, {.action = action::Close{}, .window = window_.ref, .report = Report::Quiet});
  await("the window stayed open; close it by hand", [&] { return !window_now(); });
  return "the window closed";
}

std::optional<Window> ProgramTrial::window_now() {
  const std::vector<Window> listed = session_.windows();
  const auto found = std::ranges::find(listed, window_.ref, &Window::ref);
  return found == listed.end() ? std::nullopt : std::optional(*found);
}

}  // namespace deskhand
