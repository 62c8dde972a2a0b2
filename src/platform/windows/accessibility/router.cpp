#include "platform/windows/accessibility/router.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/refusals.hpp"
#include "os/windows/processes.hpp"
#include "platform/windows/accessibility/merge.hpp"
#include "platform/windows/accessibility/uia/actions.hpp"
#include "platform/windows/accessibility/uia/frameworks.hpp"
#include "platform/windows/accessibility/uia/modal_block.hpp"
#include "platform/windows/accessibility/uia/nodes.hpp"
#include "platform/windows/accessibility/uia/reader.hpp"
#include "platform/windows/accessibility/uia/scrolling.hpp"
#include "platform/windows/accessibility/watch.hpp"
#include "platform/windows/accessibility/win32/actions.hpp"
#include "platform/windows/accessibility/win32/menus.hpp"
#include "platform/windows/accessibility/win32/reader.hpp"
#include "platform/windows/accessibility/win32/scrolling.hpp"
#include "platform/windows/accessibility/witnesses.hpp"
#include "platform/windows/delivery.hpp"
#include "platform/windows/top_level/window_list.hpp"
#include "view/render.hpp"

namespace deskhand::win {
namespace {

bool is_chromium(const Window& window) {
  return window.kind == WindowKind::Main &&
         class_of(window_of(window)).starts_with("Chrome_WidgetWin");
}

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

class WindowsAccessibility : public Accessibility {
 public:
  explicit WindowsAccessibility(Context context) : context_(std::move(context)) {}
  WindowsAccessibility(const WindowsAccessibility&) = delete;
  WindowsAccessibility& operator=(const WindowsAccessibility&) = delete;

  ~WindowsAccessibility() override {
    for (auto& [window, uia_tree] : uia_trees_) destroy_in_background(std::move(uia_tree));
    destroy_in_background(std::move(automation_));
  }

  Tree read(const Window& window, const ReadRequest& request, Deadline deadline) override {
    HWND handle = window_of(window);
    destroy_in_background(std::exchange(uia_trees_[window.window_handle], nullptr));
    MessageTexts& texts = message_texts_[window.window_handle];
    texts.clear();
    std::optional<RawNode> root;
    try {
      root = read_raw_tree(window, request, deadline);
    } catch (const Error&) {
      // A window that has gone makes calls fail in many ways, of which none is the cause.
      if (IsWindow(handle) != FALSE) throw;
    }
    if (!root || IsWindowVisible(handle) == FALSE) return {};
    const std::shared_ptr<UiaTree>& uia = uia_trees_[window.window_handle];
    merge_menu_bar(*root, handle, request);
    collect_message_texts(*root, texts);
    root->node.name = window.title;
    Tree tree = tree_of(*std::move(root), request);
    tree.cut_short = tree.cut_short || (uia && uia->cut_short);
    tree.still_loading =
        is_chromium(window) && std::ranges::none_of(tree.nodes, [](const Node& node) {
          return node.role == Role::Document && !node.children.empty();
        });
    tree.source = uia ? "UI Automation" : "Win32 messages";
    return tree;
  }

  /// This sends no request, because the last read of the window holds every element that UI
  /// Automation knows, on screen or not.
  std::vector<bool> exist(const Window& window, std::span<const NativeId> native_ids,
                          Deadline /*deadline*/) override {
    const std::shared_ptr<UiaTree>& uia = uia_trees_[window.window_handle];
    std::vector<bool> alive;
    for (const NativeId& native_id : native_ids) {
      const NativeKey native = parse_key(native_id.key);
      // An item of a standard control never counts as alive. Its key is only its position, so only
      // its content identifies it.
      const bool is_live_window = !native.item && IsWindow(native.control) != FALSE;
      alive.push_back(native.control != nullptr
                          ? is_live_window
                          : !is_menu_item(native_id) &&
                                (!uia || uia->elements.contains(native_id.key)));
    }
    return alive;
  }

  std::string read_value(const Window& window, const Node& node, Deadline deadline) override {
    if (!is_from_uia(node.native_id))
      return plain_text(Control{parse_key(node.native_id.key).control, deadline}.text());
    const auto text = std::make_shared<std::optional<std::string>>();
    Job job([text, automation = automation_,
             element = element_of(window, node)](Heartbeat& heartbeat) {
      const ReadRequest unused;
      Fetcher fetcher(*automation, unused, heartbeat);
      *text = fetcher.document_text(element.get(), max_document_length);
      if (fetcher.cut_short())
        throw Error(Code::TooLarge, "the control's text has more than 16 million characters");
      const auto value = CachedProperties(element.get()).get<std::string>(UIA_ValueValuePropertyId);
      if (!*text && value) *text = plain_text(*value);
    });
    if (!job.wait(deadline) || !*text)
      throw Error(Code::Failed, "the control did not give its text", "try again");
    return **text;
  }

  DeliveryTiming perform(const Window& window, const Node& node, Operation operation,
                         std::string_view value, std::span<const NativeId> witnesses,
                         Deadline deadline) override {
    require_access(window);
    if (value.find('\0') != std::string_view::npos)
      throw Error(Code::BadArgument, "the text has a NUL in it", "leave that character out");
    const auto check_identity = [&] {
      check_witnesses(witnesses, message_texts_[window.window_handle],
                      uia_trees_[window.window_handle], automation_, deadline);
    };
    if (!is_from_uia(node.native_id))
      return perform_by_message(window, node, operation, value, deadline, check_identity);
    const PatternCall call =
        before_sending([&] { return prepare_call(window, node, operation, value, deadline); });
    const std::vector<HWND> before = windows_of_same_process(window_of(window));
    before_sending(check_identity);
    DeliveryTiming timing = send_pattern_call(window, call.send, before, deadline);
    timing.hold = call.delay;
    return timing;
  }

  Scrolled scroll(const Window& window, const Tree& tree, NodeIndex node, ScrollBy amount,
                  Deadline deadline) override {
    require_access(window);
    for (; node != no_node; node = tree[node].parent) {
      const auto scrolled = std::make_shared<std::optional<Scrolled>>();
      if (is_from_uia(tree[node].native_id) && tree[node].actions.has(Action::Scroll)) {
        Job job([scrolled, amount, element = element_of(window, tree[node])](Heartbeat& heartbeat) {
          *scrolled = scroll_by_pattern(element.get(), amount, heartbeat);
        });
        if (!job.wait(deadline)) return {.delivery = {.answered = false}};
      }
      HWND handle = parse_key(tree[node].native_id.key).control;
      if (!*scrolled && handle != nullptr)
        *scrolled = scroll_by_message({handle, deadline}, amount);
      if (*scrolled) return **scrolled;
    }
    throw nothing_to_scroll().or_headed();
  }

  std::optional<Point> clickable_point(const Window& window, const Node& node,
                                       Deadline deadline) override {
    if (!is_from_uia(node.native_id) || parse_key(node.native_id.key).control != nullptr)
      return point_by_geometry(window, node, deadline);
    const auto point = std::make_shared<std::optional<Point>>();
    Job job(
        [point, bounds = node.bounds, element = element_of(window, node)](Heartbeat& heartbeat) {
          heartbeat.allow(unresponsive_after);
          POINT found{};
          BOOL has_one = FALSE;
          const HRESULT result = element->GetClickablePoint(&found, &has_one);
          if (SUCCEEDED(result) && has_one != FALSE) *point = Point{found.x, found.y};
          // Wine's UI Automation does not implement GetClickablePoint.
          if (result == E_NOTIMPL && bounds) *point = bounds->centre();
        });
    return job.wait(deadline) ? *point : std::nullopt;
  }

  std::unique_ptr<ChangeWatch> watch(const Window& window, Deadline deadline) override {
    const Node root{.native_id = window.native_id};
    const std::shared_ptr<UiaTree>& uia = uia_trees_[window.window_handle];
    return watch_program(
        window, automation_,
        uia && uia->elements.contains(root.native_id.key) ? element_of(window, root) : nullptr,
        deadline);
  }

  std::string explain_empty(const Window& window) override {
    const std::string program = quote_if_needed(window.process_name);
    if (is_chromium(window)) {
      return formatted(
          "{} is still loading its tree, which it builds once it is asked and while it is not "
          "covered: `wait` for a control, or start it with --force-renderer-accessibility",
          program);
    }
    if (class_of(window_of(window)).starts_with("SunAwt"))
      return formatted(
          "{} is a Java program, which shows UI Automation no controls; `key` and `type` still "
          "reach it",
          program);
    return formatted(
        "{} shows no controls here: it is still loading (`wait` for one), or draws them itself; "
        "`key` and `type` still reach it",
        program);
  }

 private:
  /// Returns the node's element from the last read. The pointer keeps that whole read alive,
  /// because a job that uses it may be abandoned.
  std::shared_ptr<IUIAutomationElement> element_of(const Window& window, const Node& node) {
    const std::shared_ptr<UiaTree>& uia = uia_trees_[window.window_handle];
    if (!uia || !uia->elements.contains(node.native_id.key))
      throw Error(Code::StaleRef, "the control has just gone", "take a fresh ref from `snapshot`");
    return {uia, uia->elements.at(node.native_id.key).get()};
  }

  bool connect(Deadline deadline) {
    if (std::exchange(has_tried_to_connect_, true)) return automation_ != nullptr;
    const auto opened = std::make_shared<std::shared_ptr<Automation>>();
    Job job([opened](Heartbeat& heartbeat) {
      heartbeat.allow(time_to_connect);
      *opened = Automation::open();
    });
    if (await_outcome(job, deadline, {}) == JobOutcome::Done) automation_ = *opened;
    return automation_ != nullptr;
  }

  enum class JobOutcome : std::uint8_t { Done, Failed, Unresponsive };

  /// Waits for a UI Automation job. A failure is returned and not thrown, because the message
  /// reader may still work. The end of the command's deadline is thrown.
  static JobOutcome await_outcome(Job& job, Deadline deadline, Duration extra) {
    try {
      return job.wait(deadline, extra) ? JobOutcome::Done : JobOutcome::Unresponsive;
    } catch (const Error& error) {
      deadline.check();
      return error.code == Code::Unresponsive ? JobOutcome::Unresponsive : JobOutcome::Failed;
    }
  }

  std::optional<RawNode> read_raw_tree(const Window& window, const ReadRequest& request,
                                       Deadline deadline) {
    HWND handle = window_of(window);
    std::optional<RawNode> by_message;
    const auto messages_find_controls = [&] {
      require_access(window);
      if (!by_message) by_message = read_window_by_message(handle, request, deadline);
      return has_content(*by_message);
    };
    const bool blocked = is_blocked(context_, window.process);
    if (blocked && messages_find_controls()) return by_message;
    if (blocked && window.behind_modal) throw unreadable_window_error(window);
    if (!connect(deadline)) return read_window_by_message(handle, request, deadline);

    const auto uia_tree = std::make_shared<UiaTree>();
    Job job([uia_tree, automation = automation_, handle, request](Heartbeat& heartbeat) {
      read_through_uia(*uia_tree, *automation, handle, request, heartbeat);
    });
    JobOutcome outcome = await_outcome(job, deadline, {});
    if (outcome == JobOutcome::Unresponsive && messages_find_controls()) {
      // UI Automation may be blocked by a dialog that we did not open by a pattern call: another
      // client's call or a key's handler may be running it.
      HWND dialog = window.modal ? handle : GetLastActivePopup(top_owner(handle));
      if (window.modal || (window.behind_modal && IsWindowEnabled(dialog) != FALSE))
        note_modal_block(context_, window.process, dialog);
      return by_message;
    }
    // A program's first answer can be slow: WPF loads its accessibility code only then.
    if (outcome == JobOutcome::Unresponsive && !blocked)
      outcome = await_outcome(job, deadline, unresponsive_after);
    if (outcome == JobOutcome::Unresponsive) throw unreadable_window_error(window);
    if (IsWindow(handle) == FALSE) return std::nullopt;
    if (outcome == JobOutcome::Failed || !has_content(uia_tree->root)) {
      messages_find_controls();
      return by_message;
    }
    uia_trees_[window.window_handle] = uia_tree;
    if (!is_access_denied(window.process.pid))
      merge_standard_controls(uia_tree->root, request, deadline);
    return std::move(uia_tree->root);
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
    const std::shared_ptr<IUIAutomationElement> element = element_of(window, node);
    Job preparation(
        [call, element, node, operation, text = std::string(value)](Heartbeat& heartbeat) {
          heartbeat.allow(unresponsive_after);
          call->send = prepare_pattern_call(element.get(), node, operation, text);
          call->delay = press_delay(node, operation, CachedProperties(element.get()));
        });
    if (!preparation.wait(deadline))
      throw Error(Code::Unresponsive, formatted("{} is not responding", short_label(window)),
                  "nothing was sent; try again");
    deadline.check();
    return {[send = std::move(call->send), element] { return send(); }, call->delay};
  }

  /// Makes the call. Returns when the call returns, or as soon as it is clear that a modal dialog
  /// is blocking the call. `before` lists the windows that the program had before the call.
  DeliveryTiming send_pattern_call(const Window& window, std::function<HRESULT()> call,
                                   const std::vector<HWND>& before, Deadline deadline) {
    // A handler that opens a window that is not modal returns shortly after the window appears.
    constexpr Duration time_to_return{150};
    const auto result = std::make_shared<HRESULT>();
    Job job = before_sending(
        [&] { return Job([result, call = std::move(call)](Heartbeat&) { *result = call(); }); });
    const Deadline answer_deadline = deadline.within(unresponsive_after);
    while (!job.wait_for(Duration{10})) {
      for (HWND other : windows_of_same_process(window_of(window))) {
        if (std::ranges::find(before, other) != before.end()) continue;
        if (job.wait_for(time_to_return)) return interpret_pattern_result(*result);
        after_sending([&] { note_modal_block(context_, window.process, other); });
        return {};
      }
      if (answer_deadline.passed() || answer_deadline.cancelled()) return {.answered = false};
    }
    return interpret_pattern_result(*result);
  }

  Context context_;
  bool has_tried_to_connect_ = false;
  std::shared_ptr<Automation> automation_;
  /// The last read of each window, by window handle. The entry is null if that read used messages.
  std::map<std::uint64_t, std::shared_ptr<UiaTree>> uia_trees_;
  std::map<std::uint64_t, MessageTexts> message_texts_;
};

}  // namespace

std::unique_ptr<Accessibility> make_accessibility(const Context& context) {
  return std::make_unique<WindowsAccessibility>(context);
}

}  // namespace deskhand::win
