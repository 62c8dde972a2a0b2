// A reader is one of the interfaces through which a Windows program describes its controls.
#pragma once

#include <functional>

#include "model/refusals.hpp"
#include "model/rich_text.hpp"
#include "platform/windows/accessibility/raw_node.hpp"
#include "platform/windows/accessibility/watch.hpp"

namespace deskhand::win {

/// The router asks the readers in order until a reader finds controls. The resulting tree can also
/// hold nodes of other readers, so each later call goes to the reader that owns its node. A reader
/// keeps the native objects of its latest read of each window.
class Reader {
 public:
  Reader() = default;
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;
  virtual ~Reader() = default;

  /// Returns the name that reports show, as `Tree::source`.
  virtual std::string_view name() const = 0;
  /// Returns nothing if this reader cannot read the window, or if the program is slow to answer.
  virtual std::optional<RawNode> read(const Window& window, const ReadRequest& request,
                                      Deadline deadline) = 0;
  /// The router calls this if no reader's `read` has found controls. A reader that gave up early
  /// now waits longer, or throws the reason why the window cannot be read.
  virtual std::optional<RawNode> read_patiently(const Window& /*window*/,
                                                const ReadRequest& /*request*/,
                                                Deadline /*deadline*/) {
    return std::nullopt;
  }
  /// Releases the native objects of the window's latest read.
  virtual void forget(const Window& /*window*/) {}

  virtual bool owns(const NativeId& native_id) const = 0;
  /// Throws `changed_before_sending` if a witness has gone, or has another text than in the read.
  virtual void check_witnesses(const Window& /*window*/, std::span<const NativeId> /*witnesses*/,
                               Deadline /*deadline*/) {}
  /// Prepares the operation, calls `last_check`, and then sends the operation once.
  virtual DeliveryTiming perform(const Window& window, const Node& node, Operation operation,
                                 std::string_view value, const std::function<void()>& last_check,
                                 Deadline deadline) = 0;
  /// Returns nothing if this node itself does not scroll in that direction.
  virtual std::optional<Scrolled> scroll(const Window& window, const Node& node, ScrollBy amount,
                                         Deadline deadline) = 0;

  /// Throws `unsupported` if this reader cannot reach the parts of the node's text.
  virtual RichText read_text(const Window& /*window*/, const Node& /*node*/, TextDetail /*detail*/,
                             Deadline /*deadline*/) {
    throw no_text_interface();
  }
  /// `start` is the text that the caller saw, up to the end of the edit's span. Throws
  /// `changed_before_sending` unless the control's text still starts with `start`.
  virtual DeliveryTiming edit_text(const Window& /*window*/, const Node& /*node*/,
                                   const TextEdit& /*edit*/, const std::string& /*start*/,
                                   Deadline /*deadline*/) {
    throw no_text_interface();
  }
  /// Returns the names that this reader takes for `Operation::RunNativeAction`. The router adds the
  /// names of the node's `actions`, and runs those through their own operations.
  virtual std::vector<std::string> native_actions(const Window& window, const Node& node,
                                                  Deadline deadline) = 0;
  /// Returns the tooltip or the help text of a node for which the read found no description.
  virtual std::string describe(const Window& /*window*/, const Node& /*node*/,
                               Deadline /*deadline*/) {
    return {};
  }

  // The other methods do what the methods of `Accessibility` with the same names do.
  virtual bool exists(const Window& window, const NativeId& native_id) = 0;
  virtual std::string read_value(const Window& window, const Node& node, Deadline deadline) = 0;
  virtual std::optional<std::vector<CellRange>> selected_cells(const Window& /*window*/,
                                                               const Node& /*node*/,
                                                               Deadline /*deadline*/) {
    return std::nullopt;
  }
  virtual std::optional<Point> clickable_point(const Window& window, const Node& node,
                                               Deadline deadline) = 0;
  virtual std::unique_ptr<ChangeWatch> watch(const Window& window, Deadline deadline) {
    return watch_program(window, nullptr, deadline);
  }
  /// Returns nothing if this reader knows no particular reason.
  virtual std::optional<std::string> explain_empty(const Window& /*window*/) {
    return std::nullopt;
  }
};

}  // namespace deskhand::win
