#include "platform/platform.hpp"

#include "base/format.hpp"
#include "os/darwin/frameworks/system.hpp"
#include "os/files.hpp"
#include "platform/darwin/ax/accessibility.hpp"
#include "platform/darwin/devices/clipboard.hpp"
#include "platform/darwin/devices/input.hpp"
#include "platform/darwin/devices/screen.hpp"
#include "platform/darwin/doctor.hpp"
#include "platform/darwin/launching/processes.hpp"
#include "platform/darwin/permissions.hpp"
#include "platform/darwin/top_level/windows.hpp"
#include "platform/notifications.hpp"

namespace deskhand {
namespace mac {
namespace {

/// Every notification is in the tree of the Notification Centre, where the engine works it.
class CentreNotifications : public Notifications {
 public:
  bool are_shown_in(const Window& window, Deadline /*deadline*/) override {
    return window.shell_part == Surface::Notifications;
  }
  std::unique_ptr<NotificationListener> listen(Deadline /*deadline*/) override { return nullptr; }
  NotificationHistory heard(Deadline /*deadline*/) override { return {}; }
  void invoke(const MonitoredNotification& /*notification*/, const std::string& /*key*/,
              Deadline /*deadline*/) override {
    throw Error(Code::Unsupported, "macOS shows every notification as a control");
  }
  void dismiss(std::optional<std::uint64_t> /*id*/, Deadline /*deadline*/) override {}
};

class PowerAssertion : public AwakeHold {
 public:
  explicit PowerAssertion(std::uint32_t id) : id_(id) {}
  PowerAssertion(const PowerAssertion&) = delete;
  PowerAssertion& operator=(const PowerAssertion&) = delete;
  ~PowerAssertion() override { IOPMAssertionRelease(id_); }

 private:
  std::uint32_t id_;
};

class MacPlatform : public Platform {
 public:
  explicit MacPlatform(Context context) : context_(std::move(context)) {}

  std::string desktop_id(Deadline /*deadline*/) override { return id_; }
  Windows& windows() override { return windows_; }
  Accessibility& accessibility() override { return *accessibility_; }
  Input& input() override { return *input_; }
  Screen& screen() override { return *screen_; }
  Clipboard& clipboard() override { return *clipboard_; }
  Notifications& notifications() override { return notifications_; }
  Processes& processes() override { return *processes_; }
  bool supports_parallel_reads() const override { return true; }

  std::unique_ptr<AwakeHold> keep_awake(Deadline /*deadline*/) override {
    std::uint32_t id = 0;
    if (IOPMAssertionCreateWithName(Value::of_text("PreventUserIdleDisplaySleep").get(),
                                    kIOPMAssertionLevelOn, Value::of_text(awake_reason).get(),
                                    &id) != 0)
      return nullptr;
    return std::make_unique<PowerAssertion>(id);
  }

  std::vector<Check> diagnose(Windows& listed, bool fix, Deadline deadline) override {
    return diagnose_desktop(listed, fix, deadline);
  }

 private:
  Context context_;
  std::string id_ = formatted("{}-{}", boot_id(), login_id());
  MacWindows windows_{context_, id_};
  std::unique_ptr<Accessibility> accessibility_ = make_accessibility(windows_);
  std::unique_ptr<Input> input_ = make_input(context_);
  std::unique_ptr<Screen> screen_ = make_screen(context_);
  std::unique_ptr<Clipboard> clipboard_ = make_clipboard();
  CentreNotifications notifications_;
  std::unique_ptr<Processes> processes_ = make_processes(context_);
};

}  // namespace
}  // namespace mac

std::unique_ptr<Platform> open_platform(const Context& context, Deadline /*deadline*/) {
  if (!context.desktop.empty()) throw mac::no_private_desktops();
  return std::make_unique<mac::MacPlatform>(context);
}

}  // namespace deskhand
