#include "platform/darwin/ax/watch.hpp"

#include <algorithm>

#include "platform/darwin/ax/element.hpp"

namespace deskhand::mac {
namespace {

class ObserverWatch : public ChangeWatch {
 public:
  // A program that has just started takes no observer. The engine then sees its changes by reading.
  ObserverWatch(std::int64_t pid, Deadline deadline) {
    const AxElement application = AxElement::application(pid, deadline);
    if (application.ping() != Answer::Given ||
        AXObserverCreate(static_cast<std::int32_t>(pid), on_notification, observer_.receive()) !=
            kAXErrorSuccess)
      return;
    for (const char* name :
         {"AXValueChanged", "AXTitleChanged", "AXCreated", "AXUIElementDestroyed",
          "AXFocusedUIElementChanged", "AXFocusedWindowChanged", "AXWindowCreated",
          "AXSheetCreated", "AXMenuOpened", "AXMenuClosed", "AXSelectedChildrenChanged",
          "AXSelectedRowsChanged", "AXRowCountChanged", "AXLayoutChanged", "AXLoadComplete"}) {
      if (AXObserverAddNotification(observer_.get(), application.value().get(),
                                    Value::of_text(name).get(), this) == kAXErrorCannotComplete)
        break;
    }
    CFRunLoopAddSource(loop_.get(), AXObserverGetRunLoopSource(observer_.get()), mode_.get());
  }
  ObserverWatch(const ObserverWatch&) = delete;
  ObserverWatch& operator=(const ObserverWatch&) = delete;
  ~ObserverWatch() override {
    if (observer_)
      CFRunLoopRemoveSource(loop_.get(), AXObserverGetRunLoopSource(observer_.get()), mode_.get());
  }

  bool wait(Deadline deadline) override {
    constexpr int max_queued = 1000;
    if (!observer_) deadline.sleep(deadline.remaining());
    while (observer_) {
      deadline.throw_if_cancelled();
      const Duration time = std::min(deadline.remaining(), Deadline::max_block_time);
      // The loop ends at once if the program has ended.
      if (run_loop(time) == kCFRunLoopRunFinished) deadline.sleep(time);
      for (int count = 0; count < max_queued && run_loop({}) == kCFRunLoopRunHandledSource;
           ++count) {
      }
      if (changed_ || deadline.passed()) break;
    }
    return std::exchange(changed_, false);
  }

 private:
  std::int32_t run_loop(Duration time) const {
    return CFRunLoopRunInMode(mode_.get(), to_seconds(time), 1);
  }

  static void on_notification(CFTypeRef /*observer*/, CFTypeRef element, CFTypeRef /*name*/,
                              void* self) {
    // An element that keeps changing is a clock or an animation, and will never settle.
    constexpr std::ptrdiff_t max_repeats = 4;
    constexpr std::size_t max_sources = 500;
    auto& watch = *static_cast<ObserverWatch*>(self);
    if (std::ranges::count_if(watch.sources_, [&](const Value& source) {
          return CFEqual(source.get(), element) != 0;
        }) > max_repeats)
      return;
    watch.changed_ = true;
    if (watch.sources_.size() < max_sources) watch.sources_.push_back(Value::share(element));
  }

  Value loop_ = Value::share(CFRunLoopGetCurrent());
  /// In a mode of its own, the loop runs nothing that belongs to a program which embeds deskhand.
  Value mode_ = Value::of_text("deskhand");
  Value observer_;
  std::vector<Value> sources_;
  bool changed_ = false;
};

}  // namespace

std::unique_ptr<ChangeWatch> watch_program(std::int64_t pid, Deadline deadline) {
  return std::make_unique<ObserverWatch>(pid, deadline);
}

}  // namespace deskhand::mac
