// Wrappers that apply the policy to the keyboard and pointer, the screen, the clipboard and the
// notifications. The scope must outlive each wrapper.
#pragma once

#include <memory>

#include "engine/policy/scope.hpp"

namespace deskhand {

std::unique_ptr<Input> guarded_input(Scope& scope);
std::unique_ptr<Screen> guarded_screen(Scope& scope);
std::unique_ptr<Clipboard> guarded_clipboard(Scope& scope);
std::unique_ptr<Notifications> guarded_notifications(Scope& scope);

}  // namespace deskhand
