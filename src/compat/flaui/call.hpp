// Runs FlaUI-MCP's tools by translating them into deskhand's commands.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compat/flaui/refs.hpp"

namespace deskhand {

/// One call of one tool. Each tool is a member function that returns the reply's text.
class FlauiCall {
 public:
  FlauiCall(FlauiRefs& refs, Invocation& invocation, const Arguments& arguments)
      : refs_(refs), invocation_(invocation), session_(invocation.session), arguments_(arguments) {}

  using Tool = std::string (FlauiCall::*)();

  /// Runs the tool. `failure` is the start of the error text; its "{}" is replaced by the program's
  /// name or the ref.
  Result run(Tool tool, std::string_view name, std::string_view failure);
  std::string launch();
  std::string snapshot();
  std::string click();
  std::string type();
  std::string fill();
  std::string get_text();
  std::string send_keys();
  std::string screenshot();
  std::string list_windows();
  std::string focus();
  std::string close();
  std::string batch();

 private:
  /// Returns an error whose message becomes the whole reply, with nothing added.
  static Error verbatim_error(const std::string& message);
  std::string given(std::string_view name) const;
  std::string own_ref(const std::string& ref) const;
  std::string receiver() const;
  Renamer renamer() const;
  WindowRef window_of(const std::optional<std::string>& handle) const;
  /// Throws `policy_denied` if there is an allowlist, and no allowed window has the focus.
  void require_allowed_in_front() const;
  Window window_titled(const std::string& title) const;
  std::string failure_text(const Error& error, std::string_view tool,
                           const std::string& prefix) const;
  /// Clicks as the original does: it toggles a row that has a check box, which `click` would
  /// select.
  Outcome click_once(const std::string& ref);
  static std::string_view past_tense_of(const Outcome& outcome);
  static std::string name_in(const Outcome& outcome, const std::string& ref);
  /// Quotes the text for the reply, or "[redacted]" if the text may be a password.
  static std::string echo(const Outcome& outcome, const std::string& text);
  std::string toggle_state(const Outcome& outcome);
  /// Returns the end of a reply, which mentions a new dialog or an action that is still pending.
  std::string reply_suffix(const Outcome& outcome);
  Outcome send(std::string_view command, Json parameters, const std::optional<std::string>& ref);
  /// Translates a chord. A chord with several keys, such as Ctrl+A+B, becomes one chord for each
  /// key, and spaces separate those chords.
  static std::string own_chords(const std::string& chord);
  std::string snapshot_of(const std::optional<std::string>& handle);
  std::string checked_path() const;
  std::string batch_step(const std::string& action, const Json& step);

  FlauiRefs& refs_;
  Invocation& invocation_;
  Session& session_;
  const Arguments& arguments_;
  std::vector<std::string> pictures_;
  Duration waits_left_{30'000};
};

}  // namespace deskhand
