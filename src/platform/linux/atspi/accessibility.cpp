#include "platform/linux/atspi/accessibility.hpp"

#include <algorithm>
#include <optional>
#include <type_traits>
#include <unordered_map>
#include <utility>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "model/trait.hpp"
#include "platform/linux/atspi/act/actions.hpp"
#include "platform/linux/atspi/act/clickable_point.hpp"
#include "platform/linux/atspi/act/last_look.hpp"
#include "platform/linux/atspi/act/scroll.hpp"
#include "platform/linux/atspi/act/selecting.hpp"
#include "platform/linux/atspi/read/details.hpp"
#include "platform/linux/atspi/read/rich_editor.hpp"
#include "platform/linux/atspi/read/tree_builder.hpp"
#include "platform/linux/atspi/read/walk.hpp"
#include "platform/linux/atspi/text/document.hpp"
#include "platform/linux/atspi/text/editing.hpp"
#include "platform/linux/atspi/text/rich_text.hpp"
#include "platform/linux/atspi/toolkits/enable.hpp"

namespace deskhand::atspi {
namespace {

/// The watch for a window without a tree, whose program sends no events.
class SilentWatch : public ChangeWatch {
 public:
  bool wait(Deadline deadline) override {
    deadline.sleep(deadline.remaining());
    return false;
  }
};

class EventWatch : public ChangeWatch {
 public:
  EventWatch(sd_bus* bus, Programs& programs, const std::string& sender)
      : bus_(bus), programs_(programs) {
    const auto ignore_outcome = [](sd_bus_message*, void*, sd_bus_error*) { return 0; };
    sd_bus_match_signal_async(bus, out(slot_), sender.c_str(), nullptr, nullptr, nullptr, on_signal,
                              ignore_outcome, this);
  }

  bool wait(Deadline deadline) override {
    do {
      deadline.throw_if_cancelled();
      pump_bus(bus_, changed_ ? deadline.within(Duration{0}) : deadline);
    } while (!changed_ && !deadline.passed());
    return std::exchange(changed_, false);
  }

  std::optional<Rect> newly_focused_field(Deadline deadline) override {
    if (focused_.is_null()) return std::nullopt;
    CallBatch batch(programs_.owning(focused_, deadline), deadline);
    AtspiStates atspi_states;
    AtspiRole atspi_role = AtspiRole::Invalid;
    std::optional<Rect> extents;
    batch.call(focused_, accessible, "GetState", into(atspi_states));
    batch.call(focused_, accessible, "GetRole", into(atspi_role));
    batch.call(focused_, component, "GetExtents", into(extents), "u", batch.program.coordinates());
    batch.wait();
    const bool is_field = is_one_of(atspi_role, AtspiRole::Text, AtspiRole::Entry,
                                    AtspiRole::SpinButton, AtspiRole::ComboBox);
    return is_field && atspi_states.has(AtspiState::Focused) ? extents : std::nullopt;
  }

 private:
  static int on_signal(sd_bus_message* signal, void* self, sd_bus_error* /*error*/) {
    // An object that repeats the same signal is a clock or an animation, and will never settle.
    constexpr int max_repeats = 4;
    auto& watch = *static_cast<EventWatch*>(self);
    const std::string_view member = sd_bus_message_get_member(signal);
    Reply arguments(signal);
    const std::string detail = arguments.text();
    if (member == "StateChanged" && detail == "focused" && arguments.integer() == 1)
      watch.focused_ = {sd_bus_message_get_sender(signal), sd_bus_message_get_path(signal)};
    const bool is_noise = member == "BoundsChanged" || member == "VisibleDataChanged" ||
                          member == "TextCaretMoved" || detail == "accessible-value";
    const std::string source =
        formatted("{} {} {}", sd_bus_message_get_path(signal), member, detail);
    if (!is_noise && ++watch.repeats_[source] <= max_repeats) watch.changed_ = true;
    return 0;
  }

  sd_bus* bus_;
  Programs& programs_;
  Object focused_;
  std::unordered_map<std::string, int> repeats_;
  bool changed_ = false;
  BusSlot slot_;
};

Error lost_program_error(const Window& window) {
  return {Code::StaleRef,
          formatted("the program {} (pid {}) has ended, or is ending",
                    quote_if_needed(window.process_name), window.process.pid),
          "see what is open with `windows`"};
}

class AtspiAccessibility : public Accessibility {
 public:
  AtspiAccessibility(sd_bus* bus, const Context& context)
      : bus_(bus), context_(context), programs_(bus, context) {}

  Tree read(const Window& window, const ReadRequest& request, Deadline deadline) override {
    if (window.native_id.key.empty()) return {};
    CallBatch batch(program_of(window, deadline), deadline);
    Walk walk(batch, object_of(window.native_id), request);
    latest_read_ = seen_in(walk.raw_nodes());
    read_rich_editors(batch, walk.raw_nodes());
    if (request.with_formulas)
      batch.quirks.read_formulas(batch, walk.raw_nodes(), request.keeps_focus);
    if (batch.quirks.read_composites != nullptr)
      batch.quirks.read_composites(batch, walk.raw_nodes(), {window, request, context_});
    Tree tree = build_tree(walk, batch.quirks, window, request);
    if (batch.has_lost_program()) return {};
    return tree;
  }

  std::vector<bool> exist(const Window& window, std::span<const NativeId> native_ids,
                          Deadline deadline) override {
    CallBatch batch(program_of(window, deadline), deadline);
    std::vector<Object> objects;
    std::vector<AtspiStates> states(native_ids.size());
    for (const NativeId& native_id : native_ids) {
      objects.push_back(object_of(native_id));
      batch.call(objects.back(), accessible, "GetState", into(states[objects.size() - 1]));
    }
    // A widget can outlive its removal from a window. Its ancestors then do not reach the root.
    const std::vector<std::vector<Object>> lineages = batch.lineages(objects);
    std::vector<bool> alive;
    alive.reserve(objects.size());
    for (std::size_t index = 0; index < objects.size(); ++index) {
      alive.push_back(!states[index].has(AtspiState::Defunct) &&
                      lineages[index].back().path == root_path);
    }
    return alive;
  }

  std::string read_value(const Window& window, const Node& node, Deadline deadline) override {
    CallBatch batch(program_of(window, deadline), deadline);
    const Object object = object_of(node.native_id);
    std::string text = node.traits.has(Trait::Hypertext) ? read_document(batch, object)
                                                         : read_field(batch, object);
    if (batch.has_lost_program()) throw lost_program_error(window);
    return text;
  }

  RichText read_text(const Window& window, const Node& node, TextDetail detail,
                     Deadline deadline) override {
    CallBatch batch(program_of(window, deadline), deadline);
    latest_text_ = map_text(batch, node,
                            detail == TextDetail::Structure ? Structure::Read : Structure::Skipped);
    RichText rich = read_rich_text(batch, latest_text_, detail);
    if (batch.has_lost_program()) throw lost_program_error(window);
    return rich;
  }

  DeliveryTiming edit_text(const Window& window, const Node& node, const TextEdit& edit,
                           Deadline deadline) override {
    return run_action(window, deadline, [&](CallBatch& batch) {
      return atspi::edit_text(batch, node, latest_text_, edit);
    });
  }

  std::optional<std::vector<CellRange>> selected_cells(const Window& window, const Node& node,
                                                       Deadline deadline) override {
    CallBatch batch(program_of(window, deadline), deadline);
    return atspi::selected_cells(batch, node);
  }

  std::vector<std::string> native_actions(const Window& window, const Node& node,
                                          Deadline deadline) override {
    CallBatch batch(program_of(window, deadline), deadline);
    std::vector<std::string> names;
    for (std::string& name : native_action_names(batch, object_of(node.native_id))) {
      if (!name.empty() && std::ranges::find(names, name) == names.end())
        names.push_back(std::move(name));
    }
    return names;
  }

  DeliveryTiming perform(const Window& window, const Node& node, Operation operation,
                         std::string_view new_value, std::span<const NativeId> witnesses,
                         Deadline deadline) override {
    return run_action(window, deadline, [&](CallBatch& batch) {
      return atspi::perform(batch, node, operation, new_value, seen_of(latest_read_, witnesses));
    });
  }

  Scrolled scroll(const Window& window, const Tree& tree, NodeIndex node, ScrollBy amount,
                  Deadline deadline) override {
    return run_action(window, deadline,
                      [&](CallBatch& batch) { return atspi::scroll(batch, tree[node], amount); });
  }

  std::optional<Point> clickable_point(const Window& window, const Node& node,
                                       Deadline deadline) override {
    return atspi::clickable_point(program_of(window, deadline), window, node, deadline);
  }

  std::unique_ptr<ChangeWatch> watch(const Window& window, Deadline deadline) override {
    if (window.native_id.key.empty()) return std::make_unique<SilentWatch>();
    auto watch = std::make_unique<EventWatch>(bus_, programs_, object_of(window.native_id).bus);
    if (std::exchange(registered_, true)) return watch;
    // Some toolkits send only the events that a client has registered.
    Pipeline calls;
    for (const char* event :
         {"object:state-changed", "object:children-changed", "object:text-changed",
          "object:property-change:accessible-name", "object:selection-changed", "window:"}) {
      calls.call(bus_, {registry_name, "/org/a11y/atspi/registry"}, registry_name, "RegisterEvent",
                 {}, "s", event);
    }
    calls.wait(deadline, unresponsive_after);
    return watch;
  }

  std::string explain_empty(const Window& window) override {
    const std::string program = quote_if_needed(window.process_name);
    if (bus_ == nullptr) {
      return "this desktop has no accessibility bus, so no window has controls; `doctor` gives the "
             "remedy";
    }
    if (window.native_id.key.empty() && window.kind == WindowKind::Popup && !window.shell_part)
      return formatted(
          "{} does not tell what is in this menu; `key` (Down, Enter, Escape) works it", program);
    if (window.native_id.key.empty()) return explain_missing_tree(window);
    return formatted(
        "{} shows no controls here: it is still loading (`wait` for one), or draws them itself{}",
        program, remedy_for_empty_page(window));
  }

 private:
  const Program& program_of(const Window& window, Deadline deadline) {
    return programs_.owning(object_of(window.native_id), deadline);
  }

  /// Runs an action, and marks any failure with whether a change was sent before it.
  template <typename Act>
  std::invoke_result_t<Act, CallBatch&> run_action(const Window& window, Deadline deadline,
                                                   Act act) {
    std::optional<CallBatch> batch;
    try {
      return act(batch.emplace(program_of(window, deadline), deadline));
    } catch (Error& error) {
      if (batch && batch->has_sent_change) throw std::move(error).after_delivery();
      if (batch && batch->has_lost_program()) throw lost_program_error(window);
      throw std::move(error).before_delivery();
    }
  }

  sd_bus* bus_;
  Context context_;
  Programs programs_;
  std::vector<SeenObject> latest_read_;
  TextMap latest_text_;
  bool registered_ = false;
};

}  // namespace

std::unique_ptr<Accessibility> make_accessibility(sd_bus* bus, const Context& context) {
  return std::make_unique<AtspiAccessibility>(bus, context);
}

}  // namespace deskhand::atspi
