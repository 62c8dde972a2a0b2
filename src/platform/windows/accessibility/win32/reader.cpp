#include "platform/windows/accessibility/win32/reader.hpp"

#include "platform/windows/accessibility/win32/actions.hpp"
#include "platform/windows/accessibility/win32/controls.hpp"
#include "platform/windows/accessibility/win32/native_actions.hpp"
#include "platform/windows/accessibility/win32/scrolling.hpp"
#include "platform/windows/accessibility/win32/selection.hpp"
#include "platform/windows/accessibility/win32/text.hpp"
#include "platform/windows/accessibility/win32/tooltips.hpp"
#include "platform/windows/delivery.hpp"

namespace deskhand::win {
namespace {

Control edit_of(const Node& node, Deadline deadline) {
  const std::optional<Control> edit = edit_control_of({control_window_of(node), deadline});
  if (!edit) throw no_text_interface();
  return *edit;
}

class MessageReader : public Reader {
 public:
  std::string_view name() const override { return "Win32 messages"; }

  std::optional<RawNode> read(const Window& window, const ReadRequest& request,
                              Deadline deadline) override {
    require_access(window);
    return read_window_by_message(window_of(window), request, deadline);
  }

  bool owns(const NativeId& /*native_id*/) const override { return true; }

  /// An item never counts as alive. Its key is only its position, so only its content identifies
  /// it.
  bool exists(const Window& /*window*/, const NativeId& native_id) override {
    const NativeKey key = parse_key(native_id.key);
    return !key.item && IsWindow(key.control) != FALSE;
  }

  std::string read_value(const Window& /*window*/, const Node& node, Deadline deadline) override {
    return plain_text(Control{parse_key(node.native_id.key).control, deadline}.text());
  }

  RichText read_text(const Window& /*window*/, const Node& node, TextDetail detail,
                     Deadline deadline) override {
    return read_text_by_message(edit_of(node, deadline), detail);
  }

  DeliveryTiming edit_text(const Window& /*window*/, const Node& node, const TextEdit& edit,
                           const std::string& start, Deadline deadline) override {
    return edit_text_by_message(before_sending([&] { return edit_of(node, deadline); }), edit,
                                start);
  }

  std::optional<std::vector<CellRange>> selected_cells(const Window& /*window*/, const Node& node,
                                                       Deadline deadline) override {
    const Control list{control_window_of(node), deadline};
    const ControlKind kind = control_kind(list);
    return is_list(kind) ? std::optional(selected_rows(list, kind)) : std::nullopt;
  }

  std::vector<std::string> native_actions(const Window& /*window*/, const Node& node,
                                          Deadline deadline) override {
    return actions_by_message({control_window_of(node), deadline}, node);
  }

  std::string describe(const Window& /*window*/, const Node& node, Deadline deadline) override {
    HWND handle = control_window_of(node);
    return handle == nullptr ? "" : tooltip_of({handle, deadline});
  }

  DeliveryTiming perform(const Window& window, const Node& node, Operation operation,
                         std::string_view value, const std::function<void()>& last_check,
                         Deadline deadline) override {
    return perform_by_message(window, node, operation, value, deadline, last_check);
  }

  std::optional<Scrolled> scroll(const Window& /*window*/, const Node& node, ScrollBy amount,
                                 Deadline deadline) override {
    HWND handle = parse_key(node.native_id.key).control;
    return handle == nullptr ? std::nullopt : scroll_by_message({handle, deadline}, amount);
  }

  std::optional<Point> clickable_point(const Window& window, const Node& node,
                                       Deadline deadline) override {
    return point_by_geometry(window, node, deadline);
  }
};

}  // namespace

std::unique_ptr<Reader> make_message_reader() { return std::make_unique<MessageReader>(); }

}  // namespace deskhand::win
