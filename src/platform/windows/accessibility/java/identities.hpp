// The keys of Java's controls.
//
// The bridge gives a new reference each time that it is asked for a control, and can only say
// whether two references are the same object. So one reference to each control is kept in the
// `SharedState`, with a serial number, and the control's key is that number in every deskhand
// process. Rows, cells and options are no lasting objects. Their key is only a position within a
// control that has a serial number.
#pragma once

#include "base/hash.hpp"
#include "model/native_id.hpp"
#include "platform/windows/accessibility/java/object.hpp"

namespace deskhand::win::java {

struct ControlKey {
  std::uint64_t serial = 0;
  /// The indexes that lead from the control to a row, and on to a cell or a deeper row.
  std::vector<int> position;

  /// Returns the key of the row or cell with this index.
  ControlKey inner(int index) const;
};

inline constexpr std::string_view java_route = "java";
/// The route of a menu's items, which are read only if the request may be about them.
inline constexpr std::string_view java_menu_route = "java menu";

NativeId native_id_of(const ControlKey& key);
/// The serial number is 0 if the id is not a Java control's.
ControlKey control_key_of(const NativeId& native_id);

/// Returns a null object if the control has been released.
Object control_with(Channel& channel, std::uint64_t serial);

/// Returns whether the control is still inside a window, shown or not.
bool is_attached(const Object& control);

/// Gives the serial numbers during one read of a window.
class Identities {
 public:
  /// Releases the controls of the program's windows that no longer exist.
  Identities(Channel& channel, HWND window);

  /// Returns the control's serial number, and keeps its reference if the control is new. The
  /// control is compared only with known controls of the same `kind`, and first with those that
  /// were last seen at the same `place`.
  std::uint64_t serial_of(Object& control, Digest kind, Digest place);

  /// Releases the controls that the program has removed from the window. Call it after the walk.
  void release_removed();

 private:
  void forget(KnownObject& known);

  Channel& channel_;
  std::uint64_t window_;
  /// The window's known controls that this read has not met yet.
  std::vector<KnownObject*> unseen_;
  std::vector<KnownObject*> free_slots_;
  bool has_new_controls_ = false;
};

}  // namespace deskhand::win::java
