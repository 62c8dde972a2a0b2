#include "engine/sent_mark.hpp"

#include <utility>

#include "base/error.hpp"
#include "model/rich_text.hpp"
#include "platform/clipboard.hpp"
#include "platform/input.hpp"
#include "platform/notifications.hpp"

namespace deskhand {
namespace {

/// A backend uses these codes when it has looked at a request and has not sent it.
constexpr Flags<Code> refusal_codes{Code::NotInvokable, Code::BadArgument,  Code::StaleRef,
                                    Code::NotFound,     Code::Disabled,     Code::Unsupported,
                                    Code::TooLarge,     Code::AccessDenied, Code::PolicyDenied};

/// Runs `send`, and counts it unless it fails in a way that proves that nothing was sent.
template <typename Send>
auto marked(SentMark& mark, Send send) {
  ++mark.count;
  try {
    return send();
  } catch (const Error& error) {
    if (error.retry_safe && (error.is_before_delivery || refusal_codes.has(error.code)))
      --mark.count;
    throw;
  }
}

class MarkedLease : public InputLease {
 public:
  MarkedLease(std::unique_ptr<InputLease> lease, std::shared_ptr<SentMark> mark)
      : lease_(std::move(lease)), mark_(std::move(mark)) {}

  void press_chord(const Chord& chord) override {
    marked(*mark_, [&] { lease_->press_chord(chord); });
  }
  void set_key(const Key& key, bool down) override {
    marked(*mark_, [&] { lease_->set_key(key, down); });
  }
  void set_button(Button button, bool down) override {
    marked(*mark_, [&] { lease_->set_button(button, down); });
  }
  void move(Point point) override {
    marked(*mark_, [&] { lease_->move(point); });
  }
  void turn_wheel(Direction direction) override {
    marked(*mark_, [&] { lease_->turn_wheel(direction); });
  }

  void prepare(const Window& window, std::span<const Chord> chords, Deadline deadline) override {
    lease_->prepare(window, chords, deadline);
  }
  Point pointer() override { return lease_->pointer(); }
  void flush() override { lease_->flush(); }

 private:
  std::unique_ptr<InputLease> lease_;
  std::shared_ptr<SentMark> mark_;
};

class MarkedPlatform : public Platform,
                       Windows,
                       Accessibility,
                       Input,
                       Clipboard,
                       Notifications,
                       Processes {
 public:
  MarkedPlatform(std::unique_ptr<Platform> platform, std::shared_ptr<SentMark> mark)
      : inner_(std::move(platform)), mark_(std::move(mark)) {}

  Windows& windows() override { return *this; }
  Accessibility& accessibility() override { return *this; }
  Input& input() override { return *this; }
  Clipboard& clipboard() override { return *this; }
  Notifications& notifications() override { return *this; }
  Processes& processes() override { return *this; }
  Screen& screen() override { return inner_->screen(); }

  // These methods send.

  SentBy send(const Window& window, WindowCommand command, Deadline deadline) override {
    return marked(*mark_, [&] { return inner_->windows().send(window, command, deadline); });
  }
  bool ask_to_quit(const Window& window, Deadline deadline) override {
    const std::size_t before = mark_->count;
    const bool has_asked =
        marked(*mark_, [&] { return inner_->windows().ask_to_quit(window, deadline); });
    if (!has_asked) mark_->count = before;
    return has_asked;
  }
  void place(const Window& window, const Rect& rect, Deadline deadline) override {
    marked(*mark_, [&] { inner_->windows().place(window, rect, deadline); });
  }
  DeliveryTiming edit_text(const Window& window, const Node& node, const TextEdit& edit,
                           Deadline deadline) override {
    return marked(*mark_,
                  [&] { return inner_->accessibility().edit_text(window, node, edit, deadline); });
  }
  DeliveryTiming perform(const Window& window, const Node& node, Operation operation,
                         std::string_view value, std::span<const NativeId> witnesses,
                         Deadline deadline) override {
    return marked(*mark_, [&] {
      return inner_->accessibility().perform(window, node, operation, value, witnesses, deadline);
    });
  }
  Scrolled scroll(const Window& window, const Tree& tree, NodeIndex node, ScrollBy amount,
                  Deadline deadline) override {
    return marked(*mark_, [&] {
      return inner_->accessibility().scroll(window, tree, node, amount, deadline);
    });
  }
  std::unique_ptr<InputLease> acquire(Deadline deadline) override {
    std::unique_ptr<InputLease> lease = inner_->input().acquire(deadline);
    return lease ? std::make_unique<MarkedLease>(std::move(lease), mark_) : nullptr;
  }
  void set(const Clip& clip, Deadline deadline) override {
    marked(*mark_, [&] { inner_->clipboard().set(clip, deadline); });
  }
  void clear(Deadline deadline) override {
    marked(*mark_, [&] { inner_->clipboard().clear(deadline); });
  }
  void invoke(const MonitoredNotification& notification, const std::string& key,
              Deadline deadline) override {
    marked(*mark_, [&] { inner_->notifications().invoke(notification, key, deadline); });
  }
  void dismiss(std::optional<std::uint64_t> id, Deadline deadline) override {
    marked(*mark_, [&] { inner_->notifications().dismiss(id, deadline); });
  }
  std::unique_ptr<Child> launch(const LaunchRequest& request, Deadline deadline) override {
    // A launch that throws has started nothing, unless its error is marked `after_delivery`.
    std::unique_ptr<Child> child = inner_->processes().launch(request, deadline);
    if (!request.is_own_helper) ++mark_->count;
    return child;
  }
  void kill(const Window& window, Deadline deadline) override {
    marked(*mark_, [&] { inner_->processes().kill(window, deadline); });
  }

  // These methods only read, or do no harm when they are repeated.

  std::string desktop_id(Deadline deadline) override { return inner_->desktop_id(deadline); }
  bool supports_parallel_reads() const override { return inner_->supports_parallel_reads(); }
  bool is_private() const override { return inner_->is_private(); }
  std::unique_ptr<AwakeHold> keep_awake(Deadline deadline) override {
    return inner_->keep_awake(deadline);
  }
  std::vector<Check> diagnose(Windows& listed, bool fix, Deadline deadline) override {
    return inner_->diagnose(listed, fix, deadline);
  }
  std::vector<Window> list(const WindowQuery& query, Deadline deadline) override {
    return inner_->windows().list(query, deadline);
  }
  bool reports_positions() const override { return inner_->windows().reports_positions(); }
  Window measure(const Window& window, Deadline deadline) override {
    return inner_->windows().measure(window, deadline);
  }
  void activate(const Window& window, Deadline deadline) override {
    inner_->windows().activate(window, deadline);
  }
  bool has_keyboard(const Window& window, Deadline deadline) override {
    return inner_->windows().has_keyboard(window, deadline);
  }
  Tree read(const Window& window, const ReadRequest& request, Deadline deadline) override {
    return inner_->accessibility().read(window, request, deadline);
  }
  std::vector<bool> exist(const Window& window, std::span<const NativeId> native_ids,
                          Deadline deadline) override {
    return inner_->accessibility().exist(window, native_ids, deadline);
  }
  RichText read_text(const Window& window, const Node& node, TextDetail detail,
                     Deadline deadline) override {
    return inner_->accessibility().read_text(window, node, detail, deadline);
  }
  std::optional<std::vector<CellRange>> selected_cells(const Window& window, const Node& node,
                                                       Deadline deadline) override {
    return inner_->accessibility().selected_cells(window, node, deadline);
  }
  std::vector<std::string> native_actions(const Window& window, const Node& node,
                                          Deadline deadline) override {
    return inner_->accessibility().native_actions(window, node, deadline);
  }
  std::string read_value(const Window& window, const Node& node, Deadline deadline) override {
    return inner_->accessibility().read_value(window, node, deadline);
  }
  std::optional<Point> clickable_point(const Window& window, const Node& node,
                                       Deadline deadline) override {
    return inner_->accessibility().clickable_point(window, node, deadline);
  }
  std::unique_ptr<ChangeWatch> watch(const Window& window, Deadline deadline) override {
    return inner_->accessibility().watch(window, deadline);
  }
  std::string explain_empty(const Window& window) override {
    return inner_->accessibility().explain_empty(window);
  }
  Flags<ClipFormat> offered(Deadline deadline) override {
    return inner_->clipboard().offered(deadline);
  }
  ClipOwner owner(Deadline deadline) override { return inner_->clipboard().owner(deadline); }
  std::optional<Clip> get(ClipFormat format, Deadline deadline) override {
    return inner_->clipboard().get(format, deadline);
  }
  bool are_shown_in(const Window& window, Deadline deadline) override {
    return inner_->notifications().are_shown_in(window, deadline);
  }
  std::unique_ptr<NotificationListener> listen(Deadline deadline) override {
    return inner_->notifications().listen(deadline);
  }
  NotificationHistory heard(Deadline deadline) override {
    return inner_->notifications().heard(deadline);
  }
  bool is_program(const std::string& name) override { return inner_->processes().is_program(name); }
  std::vector<App> installed_apps(Deadline deadline) override {
    return inner_->processes().installed_apps(deadline);
  }
  Opening opening_of(Opening::Kind kind, const std::string& target, Deadline deadline) override {
    return inner_->processes().opening_of(kind, target, deadline);
  }
  bool has_app_id(const Window& window, const App& app) override {
    return inner_->processes().has_app_id(window, app);
  }
  LaunchRequest test_dialog(const std::string& title) override {
    return inner_->processes().test_dialog(title);
  }
  bool is_running(const ProcessId& process) override {
    return inner_->processes().is_running(process);
  }
  std::unique_ptr<ExitWatch> watch_exit(const ProcessId& process) override {
    return inner_->processes().watch_exit(process);
  }
  CommandWords command_of(const ProcessId& process) override {
    return inner_->processes().command_of(process);
  }
  bool is_callers(const Window& window) override { return inner_->processes().is_callers(window); }

 private:
  std::unique_ptr<Platform> inner_;
  std::shared_ptr<SentMark> mark_;
};

}  // namespace

std::unique_ptr<Platform> with_sent_mark(std::unique_ptr<Platform> platform,
                                         std::shared_ptr<SentMark> mark) {
  return std::make_unique<MarkedPlatform>(std::move(platform), std::move(mark));
}

}  // namespace deskhand
