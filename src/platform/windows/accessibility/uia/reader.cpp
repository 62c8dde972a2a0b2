#include "platform/windows/accessibility/uia/reader.hpp"
#include "platform/windows/accessibility/witnesses.hpp"

#include <map>

#include "base/format.hpp"
#include "model/refusals.hpp"
#include "os/windows/processes.hpp"
#include "platform/windows/accessibility/blocking_call.hpp"
#include "platform/windows/accessibility/job_result.hpp"
#include "platform/windows/accessibility/merge.hpp"
#include "platform/windows/accessibility/uia/actions.hpp"
#include "platform/windows/accessibility/uia/events.hpp"
#include "platform/windows/accessibility/uia/frameworks/frameworks.hpp"
#include "platform/windows/accessibility/uia/modal_block.hpp"
#include "platform/windows/accessibility/uia/native_actions.hpp"
#include "platform/windows/accessibility/uia/nodes.hpp"
#include "platform/windows/accessibility/uia/scrolling.hpp"
#include "platform/windows/accessibility/uia/selection.hpp"
#include "platform/windows/accessibility/uia/text/rich_text.hpp"
#include "platform/windows/accessibility/uia/tree.hpp"
#include "platform/windows/accessibility/win32/actions.hpp"
#include "platform/windows/accessibility/win32/controls.hpp"
#include "platform/windows/delivery.hpp"
#include "view/render.hpp"

namespace deskhand::win {
namespace {

Error unreadable_window_error(const Window& window) {
  if (window.behind_modal) {
    return {Code::Blocked,
            formatted("{} is behind a modal dialog, and cannot be read until that closes",
                      short_label(window)),
            "find the dialog in `windows`, and answer it"};
  }
  return {Code::Blocked,
          formatted("{} has no standard controls, and its program's UI Automation does not answer",
                    short_label(window)),
          formatted("`key` and `type` still reach it, as in `key Escape --window {}`",
                    window.ref.text())};
}

enum class JobOutcome : std::uint8_t { Done, Failed, Unresponsive };

/// Waits for a job. A failure is returned and not thrown, because another reader may still work.
/// The end of the command's deadline is thrown.
JobOutcome await_outcome(Job& job, Deadline deadline, Duration extra = {}) {
  try {
    return job.wait(deadline, extra) ? JobOutcome::Done : JobOutcome::Unresponsive;
  } catch (const Error& error) {
    deadline.check();
    return error.code == Code::Unresponsive ? JobOutcome::Unresponsive : JobOutcome::Failed;
  }
}

bool has_same_text(IUIAutomationElement* element, IUIAutomationCacheRequest* request) {
  UiaElement fresh;
  const HRESULT result = element->BuildUpdatedCache(request, out(fresh));
  if (has_gone(result)) return false;
  check(result, "check the control");
  if (!fresh) return false;
  const CachedProperties before(element);
  const CachedProperties now(fresh.get());
  // The name of a cell may be only its position, and then its value is its text.
  return before.text(UIA_NamePropertyId) == now.text(UIA_NamePropertyId) &&
         (!grid_item_of(before) ||
          before.text(UIA_ValueValuePropertyId) == now.text(UIA_ValueValuePropertyId));
}

/// A read of a window that has started, and may not have ended.
struct RunningRead {
  RunningRead(std::shared_ptr<Automation> automation, HWND window, const ReadRequest& request,
              Deadline deadline)
      // The read leaves a third of the command's time, so that the command can use what it has.
      : job([found = tree, automation = std::move(automation), window, request,
             time = deadline.remaining() * 2 / 3](Heartbeat& heartbeat) {
          read_through_uia(*found, *automation, window, request, heartbeat, time);
        }) {}

  std::shared_ptr<UiaTree> tree = std::make_shared<UiaTree>();
  Job job;
};

class UiaReader : public Reader {
 public:
  explicit UiaReader(Context context) : context_(std::move(context)) {}

  ~UiaReader() override {
    for (auto& [window, tree] : trees_) destroy_in_background(std::move(tree));
    destroy_in_background(std::move(slow_read_));
    destroy_in_background(std::move(automation_));
  }

  std::string_view name() const override { return "UI Automation"; }

  std::optional<RawNode> read(const Window& window, const ReadRequest& request,
                              Deadline deadline) override {
    HWND blocker = blocking_dialog(context_, window.process);
    was_blocked_ = blocker != nullptr && (is_modal(blocker) || !answers_at_once(window, deadline));
    if (was_blocked_ || !connect(deadline)) return std::nullopt;
    if (blocker != nullptr) clear_modal_block(context_, window.process);
    HWND handle = window_of(window);
    std::shared_ptr<RunningRead> running;
    JobOutcome outcome = JobOutcome::Failed;
    // Some providers fail a request while their tree is changing.
    for (int attempt = 0; attempt < 2 && outcome == JobOutcome::Failed; ++attempt) {
      running = std::make_shared<RunningRead>(automation_, handle, request, deadline);
      outcome = await_outcome(running->job, deadline);
    }
    if (outcome == JobOutcome::Done) return finish(window, running->tree, request, deadline);
    if (outcome == JobOutcome::Failed) return std::nullopt;
    slow_read_ = std::move(running);
    // UI Automation may be blocked by a dialog that we did not open by a pattern call: another
    // client's call or a key's handler may be running it.
    HWND dialog = window.modal ? handle : GetLastActivePopup(top_owner(handle));
    if (window.modal || (window.behind_modal && IsWindowEnabled(dialog) != FALSE))
      note_modal_block(context_, window.process, dialog);
    return std::nullopt;
  }

  std::optional<RawNode> read_patiently(const Window& window, const ReadRequest& request,
                                        Deadline deadline) override {
    if (was_blocked_ && window.behind_modal) throw unreadable_window_error(window);
    if (was_blocked_ && connect(deadline))
      slow_read_ = std::make_shared<RunningRead>(automation_, window_of(window), request, deadline);
    if (!slow_read_) return std::nullopt;
    // A program's first answer can be slow: WPF loads its accessibility code only then.
    const JobOutcome outcome =
        await_outcome(slow_read_->job, deadline, was_blocked_ ? Duration{0} : unresponsive_after);
    if (outcome == JobOutcome::Unresponsive) throw unreadable_window_error(window);
    if (outcome == JobOutcome::Failed) return std::nullopt;
    clear_modal_block(context_, window.process);
    return finish(window, slow_read_->tree, request, deadline);
  }

  void forget(const Window& window) override {
    destroy_in_background(std::exchange(trees_[window.window_handle], nullptr));
    destroy_in_background(std::exchange(slow_read_, nullptr));
  }

  bool owns(const NativeId& native_id) const override { return is_from_uia(native_id); }

  /// This sends no request. An element that the last read may have left out counts as alive.
  bool exists(const Window& window, const NativeId& native_id) override {
    if (HWND own = parse_key(native_id.key).control) return IsWindow(own) != FALSE;
    const std::shared_ptr<UiaTree>& tree = trees_[window.window_handle];
    return !tree || tree->lacks_offscreen || tree->elements.contains(native_id.key);
  }

  std::string read_value(const Window& window, const Node& node, Deadline deadline) override {
    const std::optional<std::string> text = result_of_job(
        deadline, [node, element = element_of(window, node.native_id)](Heartbeat& heartbeat) {
          return whole_text_of(element.get(), node, heartbeat);
        });
    if (!text) throw Error(Code::Failed, "the control did not give its text", "try again");
    return *text;
  }

  RichText read_text(const Window& window, const Node& node, TextDetail detail,
                     Deadline deadline) override {
    if (!has_element(window, node.native_id)) throw no_text_interface();
    return result_of_job(deadline,
                         [node, detail, automation = automation_,
                          element = element_of(window, node.native_id)](Heartbeat& heartbeat) {
                           return rich_text_of(element.get(), node, detail, *automation, heartbeat);
                         });
  }

  DeliveryTiming edit_text(const Window& window, const Node& node, const TextEdit& edit,
                           const std::string& start, Deadline deadline) override {
    if (edit.kind == TextEdit::Kind::Replace)
      throw program_refused("takes a change to a part of its text only from the keyboard");
    std::function<HRESULT()> call = before_sending([&] {
      return result_of_job(
          deadline, [node, start, span = edit.span,
                     element = element_of(window, node.native_id)](Heartbeat& heartbeat) {
            return text_selection_call(element.get(), node, span, start, heartbeat);
          });
    });
    return send(window, {std::move(call)}, [] {}, deadline);
  }

  std::optional<std::vector<CellRange>> selected_cells(const Window& window, const Node& node,
                                                       Deadline deadline) override {
    return result_of_job(deadline,
                         [node, automation = automation_,
                          grid = kept_element(window, node.native_id)](Heartbeat& heartbeat) {
                           return selected_cells_of(*grid, node, *automation, heartbeat);
                         });
  }

  std::vector<std::string> native_actions(const Window& window, const Node& node,
                                          Deadline deadline) override {
    return result_of_job(deadline, [element = element_of(window, node.native_id)](Heartbeat&) {
      std::vector<std::string> names;
      for (NativeCall& action : native_calls_of(element.get()))
        names.push_back(std::move(action.name));
      return names;
    });
  }

  std::string describe(const Window& window, const Node& node, Deadline deadline) override {
    if (!has_element(window, node.native_id) || !automation_->descriptions) return {};
    return result_of_job(deadline, [automation = automation_,
                                    element = element_of(window, node.native_id)](Heartbeat&) {
      UiaElement fresh;
      check(element->BuildUpdatedCache(automation->descriptions.get(), out(fresh)),
            "read a description");
      if (!fresh) return std::string();
      const CachedProperties properties(fresh.get());
      const std::string full = properties.text(UIA_FullDescriptionPropertyId);
      return full.empty() ? properties.text(UIA_LegacyIAccessibleDescriptionPropertyId) : full;
    });
  }

  void check_witnesses(const Window& window, std::span<const NativeId> witnesses,
                       Deadline deadline) override {
    std::vector<std::shared_ptr<IUIAutomationElement>> elements;
    for (const NativeId& witness : witnesses) {
      if (has_element(window, witness)) elements.push_back(element_of(window, witness));
    }
    require_unchanged(std::move(elements), deadline,
                      [automation = automation_](IUIAutomationElement& element) {
                        return has_same_text(&element, automation->texts_alone.get());
                      });
  }

  DeliveryTiming perform(const Window& window, const Node& node, Operation operation,
                         std::string_view value, const std::function<void()>& last_check,
                         Deadline deadline) override {
    return send(window, before_sending([&] {
                  return prepare_call(window, node, operation, value, deadline);
                }),
                last_check, deadline);
  }

  std::optional<Scrolled> scroll(const Window& window, const Node& node, ScrollBy amount,
                                 Deadline deadline) override {
    if (!node.actions.has(Action::Scroll)) return std::nullopt;
    const auto scrolled = std::make_shared<std::optional<Scrolled>>();
    Job job([scrolled, amount, element = element_of(window, node.native_id)](Heartbeat& heartbeat) {
      *scrolled = scroll_by_pattern(element.get(), amount, heartbeat);
    });
    if (!job.wait(deadline)) return Scrolled{.delivery = {.answered = false}};
    return *scrolled;
  }

  std::optional<Point> clickable_point(const Window& window, const Node& node,
                                       Deadline deadline) override {
    if (parse_key(node.native_id.key).control != nullptr)
      return point_by_geometry(window, node, deadline);
    const auto point = std::make_shared<std::optional<Point>>();
    Job job([point, element = element_of(window, node.native_id)](Heartbeat& heartbeat) {
      heartbeat.allow(unresponsive_after);
      POINT found{};
      BOOL has_one = FALSE;
      const HRESULT result = element->GetClickablePoint(&found, &has_one);
      if (SUCCEEDED(result) && has_one != FALSE) *point = Point{found.x, found.y};
    });
    if (!job.wait(deadline)) return std::nullopt;
    // UI Automation gives no point while another window covers the element, and many providers
    // never give a point. The engine checks which window lies at the point.
    return *point || !node.bounds ? *point : node.bounds->centre();
  }

  std::unique_ptr<ChangeWatch> watch(const Window& window, Deadline deadline) override {
    if (!has_element(window, window.native_id)) return Reader::watch(window, deadline);
    return watch_program(window, uia_listener(automation_, element_of(window, window.native_id)),
                         deadline);
  }

 private:
  bool connect(Deadline deadline) {
    if (std::exchange(has_tried_to_connect_, true)) return automation_ != nullptr;
    const auto opened = std::make_shared<std::shared_ptr<Automation>>();
    Job job([opened](Heartbeat& heartbeat) {
      heartbeat.allow(time_to_connect);
      *opened = Automation::open();
    });
    if (await_outcome(job, deadline) == JobOutcome::Done) automation_ = *opened;
    return automation_ != nullptr;
  }

  /// A handler that was merely slow to return after it showed a window blocks nothing for long.
  bool answers_at_once(const Window& window, Deadline deadline) {
    if (!connect(deadline)) return false;
    Job probe([automation = automation_, handle = window_of(window)](Heartbeat& heartbeat) {
      const ReadRequest unused;
      Fetcher(*automation, unused, heartbeat).fetch_window(handle);
    });
    return await_outcome(probe, deadline, Duration{300} - unresponsive_after) == JobOutcome::Done;
  }

  std::optional<RawNode> finish(const Window& window, const std::shared_ptr<UiaTree>& tree,
                                const ReadRequest& request, Deadline deadline) {
    if (!has_content(tree->root)) {
      // A WPF window that a client has read before its first layout is reported to stay empty for
      // that client, so the next read connects again.
      if (class_of(window_of(window)).starts_with("HwndWrapper")) has_tried_to_connect_ = false;
      return std::nullopt;
    }
    trees_[window.window_handle] = tree;
    if (!is_access_denied(window.process.pid))
      merge_standard_controls(tree->root, request, deadline);
    tree->root.is_cut_short = tree->root.is_cut_short || tree->cut_short;
    return std::move(tree->root);
  }

  bool has_element(const Window& window, const NativeId& native_id) {
    const std::shared_ptr<UiaTree>& tree = trees_[window.window_handle];
    return tree && tree->elements.contains(native_id.key);
  }

  /// Returns an element from the last read. The pointer keeps that whole read alive, because a job
  /// that uses it may be abandoned.
  std::shared_ptr<const KeptElement> kept_element(const Window& window, const NativeId& native_id) {
    if (!has_element(window, native_id))
      throw Error(Code::StaleRef, "the control has just gone", "take a fresh ref from `snapshot`");
    const std::shared_ptr<UiaTree>& tree = trees_[window.window_handle];
    return {tree, &tree->elements.at(native_id.key)};
  }

  std::shared_ptr<IUIAutomationElement> element_of(const Window& window,
                                                   const NativeId& native_id) {
    const std::shared_ptr<const KeptElement> kept = kept_element(window, native_id);
    return {kept, kept->element.get()};
  }

  struct PatternCall {
    std::function<HRESULT()> send;
    /// How long after the call has returned the program may run its handler.
    Duration delay{0};
  };

  /// Returns the one call that performs `operation`. Preparing the call may realize a virtual row
  /// or scroll it into view, as a read may, but does not perform any part of the operation.
  PatternCall prepare_call(const Window& window, const Node& node, Operation operation,
                           std::string_view value, Deadline deadline) {
    const auto call = std::make_shared<PatternCall>();
    const std::shared_ptr<const KeptElement> kept = kept_element(window, node.native_id);
    Job preparation([call, kept, node, operation, automation = automation_,
                     text = std::string(value)](Heartbeat& heartbeat) {
      heartbeat.allow(unresponsive_after);
      call->send = prepare_pattern_call(*kept, node, operation, text, *automation, heartbeat);
      call->delay = press_delay(node, operation, CachedProperties(kept->element.get()));
    });
    if (!preparation.wait(deadline))
      throw Error(Code::Unresponsive, formatted("{} is not responding", short_label(window)),
                  "nothing was sent; try again");
    deadline.check();
    return {[send = std::move(call->send), kept] { return send(); }, call->delay};
  }

  DeliveryTiming send(const Window& window, PatternCall call,
                      const std::function<void()>& last_check, Deadline deadline) {
    const CallResult result =
        make_blocking_call(window, std::move(call.send), last_check, deadline);
    DeliveryTiming timing{.answered = !std::holds_alternative<Unanswered>(result)};
    if (const auto* code = std::get_if<HRESULT>(&result)) timing = interpret_pattern_result(*code);
    if (const auto* held = std::get_if<HeldByDialog>(&result))
      after_sending([&] { note_modal_block(context_, window.process, held->dialog); });
    timing.hold = call.delay;
    return timing;
  }

  Context context_;
  bool has_tried_to_connect_ = false;
  std::shared_ptr<Automation> automation_;
  /// The last read of each window, by window handle. The entry is null if another reader read it.
  std::map<std::uint64_t, std::shared_ptr<UiaTree>> trees_;
  /// `read` leaves these two for `read_patiently`.
  bool was_blocked_ = false;
  std::shared_ptr<RunningRead> slow_read_;
};

}  // namespace

std::unique_ptr<Reader> make_uia_reader(const Context& context) {
  return std::make_unique<UiaReader>(context);
}

}  // namespace deskhand::win
