#include "engine/policy/guarded_platform.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/policy/guarded_devices.hpp"
#include "engine/policy/launch_rules.hpp"
#include "model/rich_text.hpp"
#include "model/secrets.hpp"
#include "platform/clipboard.hpp"
#include "platform/input.hpp"
#include "platform/notifications.hpp"
#include "platform/screen.hpp"

namespace deskhand {
namespace {

class GuardedWindows : public Windows {
 public:
  explicit GuardedWindows(Scope& scope) : scope_(scope), windows_(scope.platform.windows()) {}

  std::vector<Window> list(const WindowQuery& query, Deadline deadline) override {
    std::vector<Window> listed = scope_.list(query, deadline);
    for (Window& window : listed) window.title = masked(scope_.context, window.title);
    return listed;
  }
  bool reports_positions() const override { return windows_.reports_positions(); }
  Window measure(const Window& window, Deadline deadline) override {
    scope_.require(window, deadline);
    return windows_.measure(window, deadline);
  }

  bool has_keyboard(const Window& window, Deadline deadline) override {
    scope_.require(window, deadline);
    return windows_.has_keyboard(window, deadline);
  }
  void activate(const Window& window, Deadline deadline) override {
    scope_.require_changeable(window, deadline);
    windows_.activate(window, deadline);
  }
  SentBy send(const Window& window, WindowCommand command, Deadline deadline) override {
    scope_.require_changeable(window, deadline);
    return windows_.send(window, command, deadline);
  }
  bool ask_to_quit(const Window& window, Deadline deadline) override {
    scope_.require_changeable(window, deadline);
    return windows_.ask_to_quit(window, deadline);
  }
  void place(const Window& window, const Rect& rect, Deadline deadline) override {
    scope_.require_changeable(window, deadline);
    windows_.place(window, rect, deadline);
  }

 private:
  Scope& scope_;
  Windows& windows_;
};

class GuardedAccessibility : public Accessibility {
 public:
  explicit GuardedAccessibility(Scope& scope)
      : scope_(scope), trees_(scope.platform.accessibility()) {}

  Tree read(const Window& window, const ReadRequest& request, Deadline deadline) override {
    scope_.require(window, deadline);
    if (scope_.context.secrets.empty()) return trees_.read(window, request, deadline);
    // A backend would search the names before they are masked.
    ReadRequest unfiltered = request;
    unfiltered.sought_name.clear();
    Tree tree = trees_.read(window, unfiltered, deadline);
    for (Node& node : tree.nodes) mask(window, node, deadline);
    return tree;
  }
  std::vector<bool> exist(const Window& window, std::span<const NativeId> native_ids,
                          Deadline deadline) override {
    scope_.require(window, deadline);
    return trees_.exist(window, native_ids, deadline);
  }
  std::string read_value(const Window& window, const Node& node, Deadline deadline) override {
    scope_.require(window, deadline);
    return masked(scope_.context, trees_.read_value(window, node, deadline));
  }
  RichText read_text(const Window& window, const Node& node, TextDetail detail,
                     Deadline deadline) override {
    scope_.require(window, deadline);
    RichText rich = trees_.read_text(window, node, detail, deadline);
    // A secret that is selected or changed in part could no longer be recognised and masked.
    if (masked(scope_.context, rich.text) != rich.text) {
      throw Error(Code::PolicyDenied, "this text holds a secret, so it can only be used whole",
                  "`read` and `fill` work on the whole text");
    }
    for (TextRun& run : rich.runs) run.format.link = masked(scope_.context, run.format.link);
    return rich;
  }
  DeliveryTiming edit_text(const Window& window, const Node& node, const TextEdit& edit,
                           Deadline deadline) override {
    scope_.require_changeable(window, deadline);
    return trees_.edit_text(window, node, edit, deadline);
  }
  std::optional<std::vector<CellRange>> selected_cells(const Window& window, const Node& node,
                                                       Deadline deadline) override {
    scope_.require(window, deadline);
    return trees_.selected_cells(window, node, deadline);
  }
  std::vector<std::string> native_actions(const Window& window, const Node& node,
                                          Deadline deadline) override {
    scope_.require(window, deadline);
    return trees_.native_actions(window, node, deadline);
  }
  DeliveryTiming perform(const Window& window, const Node& node, Operation operation,
                         std::string_view value, std::span<const NativeId> witnesses,
                         Deadline deadline) override {
    scope_.require_changeable(window, deadline);
    return trees_.perform(window, node, operation, value, witnesses, deadline);
  }
  Scrolled scroll(const Window& window, const Tree& tree, NodeIndex node, ScrollBy amount,
                  Deadline deadline) override {
    scope_.require_changeable(window, deadline);
    return trees_.scroll(window, tree, node, amount, deadline);
  }
  std::optional<Point> clickable_point(const Window& window, const Node& node,
                                       Deadline deadline) override {
    scope_.require(window, deadline);
    return trees_.clickable_point(window, node, deadline);
  }
  std::unique_ptr<ChangeWatch> watch(const Window& window, Deadline deadline) override {
    scope_.require(window, deadline);
    return trees_.watch(window, deadline);
  }
  std::string explain_empty(const Window& window) override { return trees_.explain_empty(window); }

 private:
  /// Masks the secrets in a node. This must happen before the text is searched, shortened or
  /// stored.
  void mask(const Window& window, Node& node, Deadline deadline) {
    for (std::string* text : {&node.name, &node.label, &node.description, &node.id})
      *text = masked(scope_.context, *text);
    // A route has text from the screen only after a line break.
    std::string& route = node.native_id.route;
    if (const std::size_t start = route.find('\n'); start != std::string::npos)
      route = route.substr(0, start) + masked(scope_.context, route.substr(start));
    // A selection could be a part of a secret, which cannot be recognised.
    node.selected_text.clear();
    if (!node.value) return;
    // The backend shortens a long value, and may have cut through a secret. Such a value is
    // therefore read whole, masked, and shortened again.
    const std::string whole = node.value_length > max_node_value_length
                                  ? read_value(window, node, deadline)
                                  : masked(scope_.context, *node.value);
    constexpr std::size_t half = max_node_value_length / 2;
    const std::size_t length = node.value_length = character_count(whole);
    node.value = length <= max_node_value_length ? whole
                                                 : formatted("{}{}", slice(whole, 0, half),
                                                             slice(whole, length - half, length));
  }

  Scope& scope_;
  Accessibility& trees_;
};

class GuardedProcesses : public Processes {
 public:
  explicit GuardedProcesses(Scope& scope) : scope_(scope), processes_(scope.platform.processes()) {}

  std::unique_ptr<Child> launch(const LaunchRequest& request, Deadline deadline) override {
    if (!request.is_own_helper) require_launchable(scope_.policy, request);
    return processes_.launch(request, deadline);
  }
  void kill(const Window& window, Deadline deadline) override {
    scope_.require_changeable(window, deadline);
    processes_.kill(window, deadline);
  }
  std::vector<App> installed_apps(Deadline deadline) override {
    std::vector<App> apps = processes_.installed_apps(deadline);
    std::erase_if(apps, [&](const App& app) { return !allows_app(scope_.policy, app); });
    return apps;
  }
  bool is_program(const std::string& name) override { return processes_.is_program(name); }
  Opening opening_of(Opening::Kind kind, const std::string& target, Deadline deadline) override {
    return processes_.opening_of(kind, target, deadline);
  }
  bool has_app_id(const Window& window, const App& app) override {
    return processes_.has_app_id(window, app);
  }
  LaunchRequest test_dialog(const std::string& title) override {
    return processes_.test_dialog(title);
  }
  bool is_running(const ProcessId& process) override { return processes_.is_running(process); }
  std::unique_ptr<ExitWatch> watch_exit(const ProcessId& process) override {
    return processes_.watch_exit(process);
  }
  CommandWords command_of(const ProcessId& process) override {
    return processes_.command_of(process);
  }
  bool is_callers(const Window& window) override { return processes_.is_callers(window); }

 private:
  Scope& scope_;
  Processes& processes_;
};

class GuardedPlatform : public Platform {
 public:
  GuardedPlatform(std::unique_ptr<Platform> platform, const Context& context)
      : platform_(std::move(platform)), scope_(*platform_, context) {}

  std::string desktop_id(Deadline deadline) override { return platform_->desktop_id(deadline); }
  Windows& windows() override { return windows_; }
  Accessibility& accessibility() override { return accessibility_; }
  Input& input() override { return *input_; }
  Screen& screen() override { return *screen_; }
  Clipboard& clipboard() override { return *clipboard_; }
  Notifications& notifications() override { return *notifications_; }
  Processes& processes() override { return processes_; }
  bool supports_parallel_reads() const override { return platform_->supports_parallel_reads(); }
  bool is_private() const override { return platform_->is_private(); }
  std::unique_ptr<AwakeHold> keep_awake(Deadline deadline) override {
    return platform_->keep_awake(deadline);
  }

  std::vector<Check> diagnose(Windows& listed, bool fix, Deadline deadline) override {
    if (fix) scope_.policy.require_writable("--fix");
    if (fix) scope_.policy.require_no_allowlist("--fix");
    return platform_->diagnose(listed, fix, deadline);
  }

 private:
  std::unique_ptr<Platform> platform_;
  Scope scope_;
  GuardedWindows windows_{scope_};
  GuardedAccessibility accessibility_{scope_};
  GuardedProcesses processes_{scope_};
  std::unique_ptr<Input> input_ = guarded_input(scope_);
  std::unique_ptr<Screen> screen_ = guarded_screen(scope_);
  std::unique_ptr<Clipboard> clipboard_ = guarded_clipboard(scope_);
  std::unique_ptr<Notifications> notifications_ = guarded_notifications(scope_);
};

}  // namespace

std::unique_ptr<Platform> guarded(std::unique_ptr<Platform> platform, const Context& context) {
  const Policy policy = policy_of(context.environment);
  if (!policy.allowlist && !policy.read_only && context.secrets.empty()) return platform;
  return std::make_unique<GuardedPlatform>(std::move(platform), context);
}

}  // namespace deskhand
