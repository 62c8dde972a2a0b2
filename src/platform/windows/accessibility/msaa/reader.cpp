#include "platform/windows/accessibility/msaa/reader.hpp"

#include <map>

#include "model/refusals.hpp"
#include "platform/windows/accessibility/action_names.hpp"
#include "platform/windows/accessibility/blocking_call.hpp"
#include "platform/windows/accessibility/job_result.hpp"
#include "platform/windows/accessibility/msaa/actions.hpp"
#include "platform/windows/accessibility/msaa/data_grid.hpp"
#include "platform/windows/accessibility/msaa/nodes.hpp"
#include "platform/windows/accessibility/win32/actions.hpp"
#include "platform/windows/accessibility/win32/controls.hpp"
#include "platform/windows/accessibility/witnesses.hpp"
#include "platform/windows/delivery.hpp"

namespace deskhand::win {
namespace {

class MsaaReader : public Reader {
 public:
  ~MsaaReader() override {
    for (auto& [window, tree] : trees_) destroy_in_background(std::move(tree));
  }

  std::string_view name() const override { return "MSAA"; }

  std::optional<RawNode> read(const Window& window, const ReadRequest& request,
                              Deadline deadline) override {
    require_access(window);
    HWND handle = window_of(window);
    // This throws for a frozen program, for which MSAA's calls would wait without a limit.
    Control{handle, deadline}.send(WM_NULL);
    const auto tree = std::make_shared<MsaaTree>();
    Job job([tree, handle, request, time = deadline.remaining() * 2 / 3](Heartbeat& heartbeat) {
      read_through_msaa(*tree, handle, request, heartbeat, time);
    });
    if (!job.wait(deadline) || !tree->root) return std::nullopt;
    trees_[window.window_handle] = tree;
    return std::exchange(tree->root, std::nullopt);
  }

  void forget(const Window& window) override {
    destroy_in_background(std::exchange(trees_[window.window_handle], nullptr));
  }

  bool owns(const NativeId& native_id) const override { return native_id.route == msaa_route; }

  /// An item never counts as alive, because its key is only its position.
  bool exists(const Window& /*window*/, const NativeId& native_id) override {
    return IsWindow(parse_key(native_id.key).control) != FALSE;
  }

  std::string read_value(const Window& window, const Node& node, Deadline deadline) override {
    const auto text = std::make_shared<std::optional<std::string>>();
    Job job([text, kept = object_of(window, node.native_id)](Heartbeat& heartbeat) {
      heartbeat.allow(unresponsive_after);
      *text = kept->object.value();
    });
    if (!job.wait(deadline) || !*text)
      throw Error(Code::Failed, "the control did not give its text", "try again");
    return plain_text(**text);
  }

  void check_witnesses(const Window& window, std::span<const NativeId> witnesses,
                       Deadline deadline) override {
    std::vector<std::shared_ptr<const KeptObject>> objects;
    for (const NativeId& witness : witnesses) objects.push_back(object_of(window, witness));
    require_unchanged(std::move(objects), deadline, [](const KeptObject& kept) {
      Node now;
      if (kept.is_cell) set_value(now, kept.object.value().value_or(""));
      return (kept.is_cell ? *now.value : kept.object.name()) == kept.text;
    });
  }

  std::optional<std::vector<CellRange>> selected_cells(const Window& /*window*/, const Node& node,
                                                       Deadline deadline) override {
    return result_of_job(deadline, [handle = control_window_of(node)](Heartbeat& heartbeat) {
      const std::optional<DataGridView> grid = DataGridView::of_window(handle);
      return grid ? grid->selected_cells(heartbeat) : std::nullopt;
    });
  }

  std::vector<std::string> native_actions(const Window& window, const Node& node,
                                          Deadline deadline) override {
    const std::string name =
        result_of_job(deadline, [kept = object_of(window, node.native_id)](Heartbeat&) {
          return action_name_of(kept->object.default_action());
        });
    return name.empty() ? std::vector<std::string>() : std::vector{name};
  }

  std::string describe(const Window& window, const Node& node, Deadline deadline) override {
    HWND handle = control_window_of(node);
    if (handle == nullptr && !owns(node.native_id)) return {};
    const auto kept = handle == nullptr ? object_of(window, node.native_id) : nullptr;
    return result_of_job(deadline, [handle, kept](Heartbeat&) {
      const std::optional<MsaaObject> object = kept ? kept->object : MsaaObject::of_window(handle);
      const std::string description = object ? object->description() : "";
      return description.empty() && object ? object->help() : description;
    });
  }

  DeliveryTiming perform(const Window& window, const Node& node, Operation operation,
                         std::string_view value, const std::function<void()>& last_check,
                         Deadline deadline) override {
    if (operation == Operation::Focus && parse_key(node.native_id.key).control != nullptr)
      return perform_by_message(window, node, operation, value, deadline, last_check);
    std::function<HRESULT()> call = before_sending([&] {
      if (operation == Operation::SelectCells)
        return range_call(node, parse_cell_range(value), deadline);
      return msaa_call(object_of(window, node.native_id), node, operation, std::string(value));
    });
    const CallResult result = make_blocking_call(window, std::move(call), last_check, deadline);
    if (const auto* code = std::get_if<HRESULT>(&result)) check_msaa_result(*code);
    return {.answered = !std::holds_alternative<Unanswered>(result)};
  }

  /// MSAA cannot scroll.
  std::optional<Scrolled> scroll(const Window& /*window*/, const Node& /*node*/,
                                 ScrollBy /*amount*/, Deadline /*deadline*/) override {
    return std::nullopt;
  }

  std::optional<Point> clickable_point(const Window& window, const Node& node,
                                       Deadline deadline) override {
    return point_by_geometry(window, node, deadline);
  }

 private:
  static std::function<HRESULT()> range_call(const Node& node, const CellRange& range,
                                             Deadline deadline) {
    return result_of_job(deadline, [handle = control_window_of(node), range](Heartbeat& heartbeat) {
      const std::optional<DataGridView> grid = DataGridView::of_window(handle);
      if (!grid) throw program_refused("has no MSAA call that selects a range");
      return grid->range_selection_call(range, heartbeat);
    });
  }

  /// The pointer keeps the whole read alive, because a job that uses it may be abandoned.
  std::shared_ptr<const KeptObject> object_of(const Window& window, const NativeId& native_id) {
    const std::shared_ptr<MsaaTree>& tree = trees_[window.window_handle];
    if (!tree || !tree->objects.contains(native_id.key))
      throw Error(Code::StaleRef, "the control has just gone", "take a fresh ref from `snapshot`");
    return {tree, &tree->objects.at(native_id.key)};
  }

  /// The last read of each window, by window handle. The entry is null if another reader read it.
  std::map<std::uint64_t, std::shared_ptr<MsaaTree>> trees_;
};

}  // namespace

std::unique_ptr<Reader> make_msaa_reader() { return std::make_unique<MsaaReader>(); }

}  // namespace deskhand::win
