// The environment variables of other products that deskhand's guards must know.
//
// They are listed here, below the features and dialects that they come from, because every
// `Session` applies them when it is constructed. A front end therefore cannot forget them, and they
// hold for a command that uses neither that feature nor that dialect.
#pragma once

#include <array>
#include <string_view>

namespace deskhand {

/// The key for TypeSafe's service, which the goal commands use.
inline constexpr std::string_view api_key_variable = "TYPESAFE_API_KEY";

/// The keys of services. Each is masked in all output, and no launched program inherits it. Unlike
/// a secret, a key cannot be filled into a field.
inline constexpr std::array service_key_variables{api_key_variable};

struct SettingAlias {
  std::string_view own;
  /// This variable is read if deskhand's own is unset or blank.
  std::string_view foreign;
};

/// An owner who has moved from FlaUI-MCP keeps these settings, in every dialect.
inline constexpr std::array setting_aliases{
    SettingAlias{"DESKHAND_ALLOWED_APPS", "FLAUI_MCP_ALLOWED_APPS"},
    SettingAlias{"DESKHAND_KEEP_AWAKE_SECONDS", "FLAUI_MCP_KEEP_AWAKE_SECONDS"}};

}  // namespace deskhand
