// What each framework's file gives to frameworks.cpp.
#pragma once

#include "platform/windows/accessibility/uia/frameworks/frameworks.hpp"

namespace deskhand::win {

enum class Framework : std::uint8_t { Other, Wpf, WinForms, Xaml, Qt, Chromium, Gecko };

Framework framework_of(const CachedProperties& properties);
bool is_checkable_button(const Node& node);

void fix_wpf_node(RawNode& raw, const CachedProperties& properties);
void fix_wpf_subtree(RawNode& raw);
void fix_winforms_node(RawNode& raw, const CachedProperties& properties);
void fix_xaml_node(RawNode& raw, const CachedProperties& properties);
void fix_qt_node(RawNode& raw);
void fix_chromium_subtree(RawNode& raw);

}  // namespace deskhand::win
