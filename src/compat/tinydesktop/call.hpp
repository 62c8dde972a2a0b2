// One call of a tinydesktop member, and the helpers that the members' handlers share.
#pragma once

#include "compat/tinydesktop/members.hpp"

namespace deskhand {

/// An error whose code in the contract cannot be derived from deskhand's code.
struct CodedError : Error {
  CodedError(std::string_view in_contract, const std::string& message, std::string next_step = {})
      : Error(Code::Failed, message, std::move(next_step)), contract_code(in_contract) {}
  std::string_view contract_code;
};

struct MemberCall {
  DesktopModule& module;
  Invocation& invocation;
  Session& session;
  /// The member's name in kebab case, such as "focus-window".
  std::string command;
  /// The request holds only the member's own fields. Each has the right type, and none is null.
  Json request;
  /// The ref was rebound while it was being checked, so the action itself will not report the
  /// rebinding.
  mutable bool has_rebound = false;

  bool has(const char* field) const { return request.contains(field); }
  std::string text(const char* field) const { return request.value(field, ""); }
  bool flag(const char* field) const { return request.value(field, false); }
  double number(const char* field, double otherwise = 0) const {
    return request.value(field, otherwise);
  }
  /// Returns `timeout_ms`, or else `otherwise` milliseconds, and extends the call's deadline by
  /// that time.
  Duration patience(double otherwise) const;
  /// Translates `word`. `words` has entries separated by spaces, each either "theirs:ours" or a
  /// word that both use. Throws `Undecodable` for an unknown word.
  static std::string choice(const std::string& word, const char* field, std::string_view words);

  /// Returns the control of a contract ref. The request's field `id_field` may name the ref's
  /// snapshot.
  ShownControl control(const std::string& ref, const char* id_field = "snapshot_id") const;
  /// Converts a contract ref to deskhand's ref.
  std::string own_ref(const std::string& ref, const char* id_field = "snapshot_id") const;
  /// Every window fits a request without `app`, and no window fits an empty `app`.
  bool is_of_app(const Window& window) const;
  /// Returns the windows of `app`, or else of every program, from front to back and without popups.
  std::vector<Window> windows_of_app() const;
  /// Returns the window that `window_id`, `app` and `title` select, or else the focused window.
  Window window() const;
  /// Converts `x` and `y` on the desktop to one of deskhand's points.
  std::string own_point(const Json& place) const;
  void require_headed() const;
};

Json contract_window(const Window& window);
std::string contract_role(const Node& node);
std::vector<std::string> contract_states(const Node& node);
/// Returns the reply's `data` for a member that acts.
Json contract_action(const MemberCall& call, const Outcome& outcome);
/// Returns why accessibility trees cannot be read, or nothing if they can.
std::optional<std::string> accessibility_denial(Session& session);

struct Member {
  std::string_view name;
  /// The request's fields, separated by spaces. A field is a string, unless its name ends in # for
  /// a whole number from 0, ~ for any number, ? for a boolean, [ for an array or { for an object. A
  /// field that starts with ! is required.
  std::string_view fields;
  std::function<Json(const MemberCall&)> handler;
};

std::vector<Member> observation_members();
std::vector<Member> action_members();
std::vector<Member> shell_members();

}  // namespace deskhand
