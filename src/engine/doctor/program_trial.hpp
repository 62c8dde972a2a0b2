// What the full self-test needs in order to work one window of a real program, without touching the
// user's own windows.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/doctor/steps.hpp"
#include "engine/session.hpp"
#include "platform/stock_programs.hpp"

namespace deskhand {

using ElementTest = std::function<bool(const Element&)>;

/// Accepts an element that has one of the ids and, unless `roles` is empty, one of the roles.
ElementTest with_id(ControlIds ids, Roles roles = {});

class ProgramTrial {
 public:
  explicit ProgramTrial(Session& session) : session_(session) {}

  /// Launches the program, and takes the window that has `title_part` in its title. Throws `NotRun`
  /// if the program is not installed. Returns the step's text.
  std::string launch(const LaunchRequest& request, const std::string& title_part = {});
  /// Throws `NotRun` if the window was there before the launch.
  void require_new_window() const;
  bool has_new_window() const { return is_new_; }
  const Window& window() const { return window_; }

  /// Reads `window` once, and returns the first element that passes the test.
  std::optional<Element> find(const Window& window, const ElementTest& test);
  /// Waits for such an element. `what` names the element in the error.
  Element await(const Window& window, const std::string& what, const ElementTest& test);
  /// Waits until `is_done`. Throws an error with the text `failure` if that takes too long.
  void await(const std::string& failure, const std::function<bool()>& is_done);

  Outcome act_on(const Element& element, action::Any action);
  /// Closes the window if the launch opened it, and throws `NotRun` otherwise.
  std::string close_window();
  /// Returns the trial's window as it is now, or nothing if it has closed.
  std::optional<Window> window_now();

  /// Returns "through" and the name of the reader that made the latest read.
  std::string through_reader() const { return "through " + reader_; }

 private:
  Session& session_;
  Window window_;
  bool is_new_ = false;
  std::string reader_;
};

}  // namespace deskhand
