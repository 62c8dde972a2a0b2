// An accessible object inside a Java program, and the questions that the bridge answers about it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "platform/windows/accessibility/java/channel.hpp"
#include "platform/windows/accessibility/native_text.hpp"

namespace deskhand::win::java {

struct Info {
  /// A name that the bridge has cut short ends with a remark that says so.
  std::string name;
  std::string description;
  /// The role and the states have Java's English names. The role is empty if the object could not
  /// be read.
  std::string role;
  std::vector<std::string> states;
  int index_in_parent = 0;
  int child_count = 0;
  /// These are in Java's coordinates (see `Scale`). They are empty if the object is not showing.
  Rect bounds;
  bool has_actions = false;
  bool has_text = false;

  bool is(std::string_view state) const;
};

struct TableSize {
  int rows = 0;
  int columns = 0;
};

/// An object must not outlive its channel. A null object has no role, no relatives and no text.
class Object {
 public:
  /// Takes over the reference, and releases it at the end.
  Object(Channel& channel, Reference reference) : channel_(&channel), reference_(reference) {}
  Object(Object&& other) noexcept;
  Object& operator=(Object&& other) noexcept;
  ~Object();

  /// Returns an object that leaves the reference to its owner.
  static Object borrowed(Channel& channel, Reference reference);
  static Object of_window(Channel& channel, HWND window);
  static Object with_focus(Channel& channel);

  explicit operator bool() const { return reference_ != 0; }
  /// Passes the reference to a new owner, which must keep it for as long as this object is used.
  Reference disown();
  Object borrow() const { return borrowed(*channel_, reference_); }
  /// Returns a null object of the same program.
  Object none() const { return {*channel_, 0}; }
  bool is_same(Reference other) const;
  bool is_same(const Object& other) const { return is_same(other.reference_); }

  Info info() const;
  /// Returns the name in far less time than `info` takes. For an object without a name, the bridge
  /// makes one up.
  std::string spoken_name() const;
  Object child(int index) const;
  Object parent() const { return relative(PackageType::Parent); }
  Object top_level() const { return relative(PackageType::TopLevelObject); }
  /// For a tree, this is its first selected row.
  Object active_descendant() const { return relative(PackageType::ActiveDescendant); }
  /// Returns the innermost object at the point, in any window of the program.
  Object at(Point point) const;
  Object first_selected() const;
  bool is_child_selected(int index) const;

  /// Lengths and offsets count UTF-16 units.
  int text_length() const;
  std::string text(int begin, int end) const;
  UnitSpan text_selection() const;
  std::size_t caret() const;
  /// `which` is `CurrentValue`, `MinimumValue` or `MaximumValue`.
  std::optional<double> number(PackageType which) const;
  TableSize table_size() const;
  std::vector<KeyBinding> key_bindings() const;
  /// The names are in the program's language.
  std::vector<std::string> action_names() const;

  // The remaining methods run the program's handlers, and return only when those have returned.
  bool do_action(const std::string& name, int times = 1) const;
  /// The text must have fewer units than `LongText`.
  bool set_text(const std::wstring& text) const;
  /// An empty span places the caret.
  void select_text(UnitSpan span) const;
  void add_selection(int index) const;
  void remove_selection(int index) const;
  void clear_selection() const;
  void request_focus() const;

 private:
  template <typename Package>
  Package ask(PackageType type, Package package) const;
  template <typename Package>
  Package act(PackageType type, Package package) const;
  Subject subject() const { return {.object = reference_}; }
  Object relative(PackageType type) const;

  Channel* channel_;
  Reference reference_;
  bool is_owner_ = true;
};

}  // namespace deskhand::win::java
