// The policy, which says what the owner allows a caller to do. It is read only from the caller's
// environment.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/deadline.hpp"
#include "base/error.hpp"
#include "model/context.hpp"

namespace deskhand {

/// A list of programs. They are compared by file name, ignoring case, the folder and ".exe".
class ProgramList {
 public:
  /// The names are separated by semicolons or commas.
  explicit ProgramList(std::string_view names);

  bool has(std::string_view program) const;
  /// Whether this whole path is listed. The file name is not enough, because any program could be
  /// stored under that name in another folder.
  bool has_path(std::string_view path) const;
  /// Returns the names, for use in a message.
  std::string spelling() const;

 private:
  std::vector<std::string> names_;
  std::vector<std::string> paths_;
};

struct Policy {
  /// Without an allowlist, every program is allowed.
  std::optional<ProgramList> allowlist;
  bool read_only = false;

  bool allows(std::string_view program) const { return !allowlist || allowlist->has(program); }

  /// These functions throw `policy_denied`. `what` becomes the subject of the error's sentence.
  void require_no_allowlist(std::string_view what) const;
  void require_writable(std::string_view what) const;
  void require_startable(const std::string& program, const Environment& variables) const;
  /// Returns a `policy_denied` error whose hint lists the allowed programs.
  Error denial(const std::string& message) const;
};

Policy policy_of(const Environment& environment);

/// Returns how long the screen stays awake after a command. Zero means that it is not kept awake.
/// Throws `bad_argument`.
Duration keep_awake_time(const Environment& environment);

/// Every value except blank, 0, false, no and off counts as on, so that a typing mistake never
/// switches a guard off.
bool is_switched_on(const Environment& environment, std::string_view name);

}  // namespace deskhand
