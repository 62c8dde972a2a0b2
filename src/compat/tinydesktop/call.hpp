// One call of a tinydesktop member: its request, and what its handlers share.
#pragma once

#include "compat/tinydesktop/members.hpp"

namespace deskhand {

/// A failure whose code in the contract does not follow from ours.
struct CodedError : Error {
  CodedError(std::string_view in_contract, const std::string& message, std::string next_step = {})
      : Error(Code::Failed, message, std::move(next_step)), contract_code(in_contract) {}
  std::string_view contract_code;
};

struct MemberCall {
  DesktopModule& module;
  Invocation& invocation;
  Session& session;
  /// In kebab case.
  std::string command;
  /// Only the member's own fields, each of the right type, and none that is null.
  Json request;
  /// A ref rebound while it was checked, which the action itself then no longer sees.
  mutable bool has_rebound = false;

  bool has(const char* field) const { return request.contains(field); }
  std::string text(const char* field) const { return request.value(field, ""); }
  bool flag(const char* field) const { return request.value(field, false); }
  double number(const char* field, double otherwise = 0) const {
    return request.value(field, otherwise);
  }
  /// `timeout_ms`, by which the call's deadline is put off.
  Duration patience(double otherwise) const;
  /// What `words`, which has "theirs:ours" or "same" between spaces, makes of `word`. Throws
  /// `Undecodable`.
  static std::string choice(const std::string& word, const char* field, std::string_view words);

  /// `id_field` may name the ref's snapshot.
  ShownControl control(const std::string& ref, const char* id_field = "snapshot_id") const;
  /// deskhand's ref for the contract's.
  std::string own_ref(const std::string& ref, const char* id_field = "snapshot_id") const;
  bool is_of_app(const Window& window) const;
  /// The windows of `app`, or of every program. Front to back, without popups.
  std::vector<Window> windows_of_app() const;
  /// By `window_id`, `app` and `title`. With none, the focused one.
  Window window() const;
  /// deskhand's point for a place on the desktop.
  std::string own_point(const Json& place) const;
  void require_headed() const;
};

Json contract_window(const Window& window);
std::string contract_role(const Node& node);
std::vector<std::string> contract_states(const Node& node);
/// The data of a member that acts.
Json contract_action(const MemberCall& call, const Outcome& outcome);
/// Nothing where trees can be read.
std::optional<std::string> accessibility_denial(Session& session);

struct Member {
  std::string_view name;
  /// Between spaces. A field is a string, unless its name ends in # for a whole number from 0, ~
  /// for any number, ? for a boolean, [ for an array or { for an object. One with ! before it is
  /// required.
  std::string_view fields;
  std::function<Json(const MemberCall&)> handler;
};

std::vector<Member> observation_members();
std::vector<Member> action_members();
std::vector<Member> shell_members();

}  // namespace deskhand
