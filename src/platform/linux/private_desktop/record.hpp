// What is kept of a private desktop while it runs: a file of NAME=VALUE lines.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/context.hpp"

namespace deskhand {

/// Every process of a private desktop has this variable, with the desktop's own token.
inline constexpr const char* desktop_token_variable = "DESKHAND_DESKTOP_ID";
/// Temporary desktops have one owner, and are never picked for anyone else.
inline constexpr std::string_view temporary_prefix = "tmp-";

struct DesktopRecord {
  std::string name;
  /// Holds the token and XDG_RUNTIME_DIR from the start, and the rest once the desktop is ready.
  Environment variables;

  bool is_running() const;
};

/// Throws `bad_argument` for a name that cannot be a desktop's.
std::string desktop_record_path(const Context& context, const std::string& name);
std::optional<DesktopRecord> load_desktop_record(const Context& context, const std::string& name);
std::vector<DesktopRecord> load_desktop_records(const Context& context);
void save_desktop_record(const Context& context, const DesktopRecord& record);

/// `environment`, with the private desktop in place of any other.
Environment on_desktop(Environment environment, const DesktopRecord& record);

/// Whether a server listens at the first address of a D-Bus address list.
bool is_listening(const std::string& bus_address);

}  // namespace deskhand
