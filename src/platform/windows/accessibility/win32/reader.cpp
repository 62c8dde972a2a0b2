#include "platform/windows/accessibility/win32/reader.hpp"

#include "platform/windows/accessibility/win32/actions.hpp"
#include "platform/windows/accessibility/win32/controls.hpp"
#include "platform/windows/accessibility/win32/scrolling.hpp"

namespace deskhand::win {
namespace {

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
