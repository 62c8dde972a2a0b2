#include "platform/windows/accessibility/java/reader.hpp"

#include <map>
#include <unordered_map>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/refusals.hpp"
#include "model/trait.hpp"
#include "platform/windows/accessibility/action_names.hpp"
#include "platform/windows/accessibility/java/editor_watch.hpp"
#include "platform/windows/accessibility/java/enable.hpp"
#include "platform/windows/accessibility/java/scale.hpp"
#include "platform/windows/accessibility/java/scrolling.hpp"
#include "platform/windows/accessibility/java/tables.hpp"
#include "platform/windows/accessibility/java/text.hpp"
#include "platform/windows/accessibility/java/tree.hpp"
#include "platform/windows/delivery.hpp"

namespace deskhand::win {
namespace java {
namespace {

/// Returns the name that the control, row or cell has now, or nothing if it has gone.
std::optional<std::string> present_name(Channel& channel, const ControlKey& key) {
  Object object = control_with(channel, key.serial);
  Info info = object.info();
  if (const Role role = role_of(info); key.position.empty()) {
    if (!is_attached(object)) return std::nullopt;
  } else if (role == Role::Table) {
    const TableSize size = object.table_size();
    if (key.position.front() >= size.rows) return std::nullopt;
    if (key.position.size() == 1) return "";
    info = read_cell(object, size.columns, {key.position.front(), key.position.back()});
  } else if (role == Role::Tree) {
    for (const int index : key.position) object = object.child(index);
    info = object.info();
  } else {
    info = read_list_row(role == Role::List ? object.borrow() : list_of_combo_box(object),
                         key.position.front());
  }
  return info.role.empty() ? std::nullopt : std::optional(info.name);
}

/// Returns the part of `area` that no viewport around the control hides.
Rect unhidden_part(const Object& control, Rect area, const Scale& scale) {
  for (Object outer = control.parent(); outer; outer = outer.parent()) {
    const Info info = outer.info();
    if (info.role == "viewport") area = intersection(area, scale.on_desktop(info.bounds));
    if (info.role == "frame" || info.role == "dialog") break;
  }
  return area;
}

/// Returns the object that has the node's text. A row's text belongs to a renderer that all rows
/// share, so a row has no such object.
Object field_of(Channel& channel, const Node& node) {
  const ControlKey key = control_key_of(node.native_id);
  if (!key.position.empty()) throw no_text_interface();
  Object control = control_with(channel, key.serial);
  if (!control)
    throw Error(Code::StaleRef, "the control has just gone", "take a fresh ref from `snapshot`");
  return Roles{Role::Spinner, Role::ComboBox}.has(node.role) ? field_inside(control)
                                                             : std::move(control);
}

/// What the reader keeps of its latest read of a window. It holds no Java object.
struct LatestRead {
  bool keeps_focus = false;
  std::unordered_map<std::string, std::string> names;

  void collect_names(const RawNode& raw) {
    names.emplace(raw.node.native_id.key, raw.node.name);
    for (const RawNode& inner : raw.children) collect_names(inner);
  }
};

class JavaReader : public Reader {
 public:
  std::string_view name() const override { return "Java Access Bridge"; }

  std::optional<RawNode> read(const Window& window, const ReadRequest& request,
                              Deadline deadline) override {
    HWND handle = window_of(window);
    if (!has_bridge(handle)) {
      // A bridge ends only with its program. An empty tree would say that the controls have gone.
      if (latest_.contains(window.window_handle) && is_java_window(handle))
        throw Error(Code::Unresponsive, "the Java program is ending");
      return std::nullopt;
    }
    require_access(window);
    Channel channel(window, deadline);
    std::optional<RawNode> root = read_window(channel, window, request);
    if (!root) return std::nullopt;
    std::erase_if(latest_,
                  [](const auto& read) { return IsWindow(window_of(read.first)) == FALSE; });
    LatestRead& latest = latest_[window.window_handle] = {.keeps_focus = request.keeps_focus};
    latest.collect_names(*root);
    return root;
  }

  bool owns(const NativeId& native_id) const override {
    return native_id.route.starts_with(java_route);
  }

  /// A row never counts as alive. Its key is only its position, so only its content identifies it.
  bool exists(const Window& window, const NativeId& native_id) override {
    const ControlKey key = control_key_of(native_id);
    if (!key.position.empty() || !has_bridge(window_of(window))) return false;
    Channel channel(window, Deadline(unresponsive_after * 4));
    return is_attached(control_with(channel, key.serial));
  }

  std::string read_value(const Window& window, const Node& node, Deadline deadline) override {
    Channel channel(window, deadline);
    return text_of_field(field_of(channel, node)).plain();
  }

  RichText read_text(const Window& window, const Node& node, TextDetail /*detail*/,
                     Deadline deadline) override {
    Channel channel(window, deadline);
    return rich_text_of_field(field_of(channel, node));
  }

  DeliveryTiming edit_text(const Window& window, const Node& node, const TextEdit& edit,
                           const std::string& start, Deadline deadline) override {
    Channel channel = before_sending([&] { return Channel(window, deadline); });
    const Object field = before_sending([&] { return field_of(channel, node); });
    const NativeText text = before_sending([&] { return text_of_field(field); });
    text.require_start(start);
    const UnitSpan span = text.units_of(edit.span);
    if (edit.kind == TextEdit::Kind::Replace)
      return replace_in_field(field, text, span, edit.replacement);
    after_sending([&] { field.select_text(span); });
    return {};
  }

  std::vector<std::string> native_actions(const Window& window, const Node& node,
                                          Deadline deadline) override {
    const ControlKey key = control_key_of(node.native_id);
    if (!key.position.empty()) return {};
    Channel channel(window, deadline);
    std::vector<std::string> names = control_with(channel, key.serial).action_names();
    for (std::string& name : names) name = action_name_of(name);
    return names;
  }

  void check_witnesses(const Window& window, std::span<const NativeId> witnesses,
                       Deadline deadline) override {
    // A thread can lock the bridge twice, so this works while `perform` has its own channel.
    Channel channel(window, deadline);
    const auto& names = latest_[window.window_handle].names;
    for (const NativeId& witness : witnesses) {
      const auto known = names.find(witness.key);
      if (known != names.end() && present_name(channel, control_key_of(witness)) != known->second)
        throw changed_before_sending();
    }
  }

  DeliveryTiming perform(const Window& window, const Node& node, Operation operation,
                         std::string_view value, const std::function<void()>& last_check,
                         Deadline deadline) override {
    Channel channel = before_sending([&] { return Channel(window, deadline); });
    return perform_operation(target_of(channel, window, node), operation, value, last_check);
  }

  std::optional<Scrolled> scroll(const Window& window, const Node& node, ScrollBy amount,
                                 Deadline deadline) override {
    if (!node.actions.has(Action::Scroll)) return std::nullopt;
    Channel channel = before_sending([&] { return Channel(window, deadline); });
    return scroll_pane(target_of(channel, window, node), amount);
  }

  std::optional<Point> clickable_point(const Window& window, const Node& node,
                                       Deadline deadline) override {
    HWND handle = window_of(window);
    Channel channel(window, deadline);
    const ControlKey key = control_key_of(node.native_id);
    const Object control = control_with(channel, key.serial);
    const Scale scale = Scale::of_window(handle, Object::of_window(channel, handle).info().bounds);
    Rect area = node.bounds.value_or(Rect{});
    // A cell takes its place from its column's header, which may report no bounds.
    if (!node.bounds && node.column && node.role != Role::HeaderItem)
      area = scale.on_desktop(find_cell(control, handle, {key.position.front(), *node.column}));
    if (node.role != Role::HeaderItem && !node.traits.has(Trait::Floating))
      area = unhidden_part(control, area, scale);
    if (!control || area.empty()) return std::nullopt;
    if (node.role == Role::HeaderItem || (node.role != Role::DataItem && !node.column))
      return area.centre();
    // The bounds of a table's rows are estimated, so the program must confirm the row.
    const std::optional<HitCell> hit =
        cell_at(control, control.table_size().columns, handle, scale.in_java(area.centre()));
    if (!hit || hit->position.row != key.position.front()) return std::nullopt;
    return area.centre();
  }

  std::unique_ptr<ChangeWatch> watch(const Window& window, Deadline deadline) override {
    return watch_with_editor(Reader::watch(window, deadline), window);
  }

  std::optional<std::string> explain_empty(const Window& window) override {
    HWND handle = window_of(window);
    if (!is_java_window(handle)) return std::nullopt;
    if (has_bridge(handle)) {
      if (window.kind != WindowKind::Popup) return std::nullopt;
      return "the items of a Java menu or combo box are listed in its window, under that control";
    }
    return formatted(
        "{} is a Java program whose Access Bridge is off: start its Java with `launch` or with {}, "
        "or run `jabswitch -enable` once and restart it. Its runtime needs the module "
        "jdk.accessibility. `key` and `type` still reach it",
        quote_if_needed(window.process_name), java_bridge_option);
  }

 private:
  ActionTarget target_of(Channel& channel, const Window& window, const Node& node) {
    return {channel, window_of(window), node, latest_[window.window_handle].keeps_focus};
  }

  /// The keys are window handles.
  std::map<std::uint64_t, LatestRead> latest_;
};

}  // namespace
}  // namespace java

std::unique_ptr<Reader> make_java_reader() { return std::make_unique<java::JavaReader>(); }

}  // namespace deskhand::win
