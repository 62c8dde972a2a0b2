// What the owner lets a caller do. It comes from the caller's environment alone.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/deadline.hpp"
#include "base/error.hpp"
#include "model/context.hpp"

namespace deskhand {

/// Programs by their file names, in any case, and with or without a folder or ".exe".
class ProgramList {
 public:
  /// Between semicolons or commas.
  explicit ProgramList(std::string_view names);

  bool has(std::string_view program) const;
  /// Whether a path is listed as it is. Anything may lie at another under the same name.
  bool has_path(std::string_view path) const;
  std::string spelling() const;

 private:
  std::vector<std::string> names_;
  std::vector<std::string> paths_;
};

struct Policy {
  /// Nothing where every program is allowed.
  std::optional<ProgramList> allowlist;
  bool read_only = false;

  bool allows(std::string_view program) const { return !allowlist || allowlist->has(program); }

  /// These throw `policy_denied`. `what` is the subject of a sentence.
  void require_no_allowlist(std::string_view what) const;
  void require_writable(std::string_view what) const;
  void require_startable(const std::string& program, const Environment& variables) const;
  /// For an allowlist.
  Error denial(const std::string& message) const;
};

Policy policy_of(const Environment& environment);

/// How long the screen stays awake after a command; zero for not at all. Throws `bad_argument`.
Duration keep_awake_time(const Environment& environment);

/// Anything but blank, 0, false, no and off is on, so that a slip never lifts a guard.
bool is_switched_on(const Environment& environment, std::string_view name);

}  // namespace deskhand
