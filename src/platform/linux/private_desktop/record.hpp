// The stored record of a running private desktop. The record is a file of NAME=VALUE lines.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/context.hpp"

namespace deskhand {

/// Every process of a private desktop has this variable, with the desktop's own token.
inline constexpr const char* desktop_token_variable = "DESKHAND_DESKTOP_ID";
/// This variable repeats the desktop's display, because a process that inherited the token may have
/// turned to a person's display since.
inline constexpr const char* private_display_variable = "DESKHAND_PRIVATE_DISPLAY";

inline bool is_private_desktop(const Environment& environment) {
  const std::string display = variable(environment, private_display_variable);
  return !display.empty() && display == variable(environment, "DISPLAY");
}

/// The name of a temporary desktop starts with this prefix. Such a desktop has one owner, and is
/// never chosen automatically for another caller.
inline constexpr std::string_view temporary_prefix = "tmp-";

struct DesktopRecord {
  std::string name;
  /// The variables that put a program on the desktop. Until the desktop is ready, they are only the
  /// token and XDG_RUNTIME_DIR.
  Environment variables;

  bool is_running() const;
};

/// Throws `bad_argument` if `name` is not a valid name for a desktop.
std::string desktop_record_path(const Context& context, const std::string& name);
std::optional<DesktopRecord> load_desktop_record(const Context& context, const std::string& name);
std::vector<DesktopRecord> load_desktop_records(const Context& context);
void save_desktop_record(const Context& context, const DesktopRecord& record);

/// Returns `environment` with the private desktop's variables in place of those of any other
/// desktop.
Environment on_desktop(Environment environment, const DesktopRecord& record);

/// Returns whether a server listens at the first address of a D-Bus address list.
bool is_listening(const std::string& bus_address);

}  // namespace deskhand
