// One MSAA object. Every method is a call into the object's program, so it must run inside a `Job`.
#pragma once

#include <oleacc.h>

#include <memory>
#include <optional>

#include "os/windows/com.hpp"
#include "platform/windows/window_handle.hpp"

namespace deskhand::win {

/// A simple element has no interface of its own, and is named by its parent and a child id. A
/// property that the object does not give is returned as empty or as zero.
struct MsaaObject {
  std::shared_ptr<IAccessible> accessible;
  long child_id = CHILDID_SELF;

  /// Returns the object of the window's client area.
  static std::optional<MsaaObject> of_window(HWND window);

  long role() const;
  long state() const;
  std::string name() const { return text(&IAccessible::get_accName); }
  std::string description() const { return text(&IAccessible::get_accDescription); }
  std::string help() const { return text(&IAccessible::get_accHelp); }
  std::string default_action() const { return text(&IAccessible::get_accDefaultAction); }
  std::string shortcut() const { return text(&IAccessible::get_accKeyboardShortcut); }
  std::optional<std::string> value() const;
  std::optional<Rect> bounds() const;
  int child_count() const;
  /// Returns whether the object claims a point far outside itself. In WinForms, that is the only
  /// difference between an item with a closed menu and a command.
  bool claims_every_point() const;
  /// Returns nothing if the child has gone. The first child has the index 0.
  std::optional<MsaaObject> child(int index) const;
  std::optional<MsaaObject> parent() const;
  /// Returns the selection if it is one object. The children of a WinForms grid's selection are the
  /// selected cells.
  std::optional<MsaaObject> selection() const;
  bool is_same(const MsaaObject& other) const;

  /// Returns the popup window that shows this menu item's children, or null if the menu is closed.
  /// `host` is the window that holds the item.
  HWND open_menu(HWND host) const;

  HRESULT do_default_action() const { return accessible->accDoDefaultAction(id()); }
  HRESULT select(long flags) const { return accessible->accSelect(flags, id()); }
  HRESULT set_value(const std::string& text) const;

 private:
  VARIANT id() const;
  std::string text(decltype(&IAccessible::get_accName) get) const;
};

}  // namespace deskhand::win
