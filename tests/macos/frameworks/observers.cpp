// The stand-in for the observers of AX and for the run loop. An observer is its own source.
#include <algorithm>
#include <chrono>
#include <thread>

#include "macos/frameworks/accessibility.hpp"

namespace deskhand::mac::exported {
namespace {

/// The loop's parts are its sources. A source's `bytes` hold the mode in which it runs.
Object& loop_of_this_thread() {
  thread_local const std::unique_ptr<Object> loop(make(Kind::RunLoop));
  return *loop;
}

bool deliver_notification(Object& observer) {
  while (const std::optional<Json> message = observer.stream->receive(0)) {
    if (!observer.data.contains(message->at("name"))) continue;
    const CFTypeRef element = object_from(message->at("element"));
    const CFTypeRef name = object_from(message->at("name"));
    observer.callback(&observer, element, name, observer.context);
    CFRelease(element);
    CFRelease(name);
    return true;
  }
  return false;
}

}  // namespace

extern "C" {

AXError AXObserverCreate(std::int32_t pid, AXObserverCallback callback, CFTypeRef* result) {
  Object* observer = make(Kind::Observer, Json::object());
  observer->stream = std::make_unique<Connection>(std::to_string(pid), Json{{"call", "observe"}});
  observer->callback = callback;
  *result = observer;
  return kAXErrorSuccess;
}

AXError AXObserverAddNotification(CFTypeRef object, CFTypeRef element, CFTypeRef name,
                                  void* context) {
  Object& observer = checked(object, Kind::Observer);
  Json role;
  const AXError error = send_to(element, {{"call", "attribute"}, {"name", "AXRole"}}, role);
  if (error == kAXErrorSuccess) observer.data[text_of(name)] = true;
  observer.context = context;
  return error;
}

CFTypeRef AXObserverGetRunLoopSource(CFTypeRef observer) {
  return &checked(observer, Kind::Observer);
}

CFTypeRef CFRunLoopGetCurrent() { return &loop_of_this_thread(); }

void CFRunLoopAddSource(CFTypeRef loop, CFTypeRef source, CFTypeRef mode) {
  checked(source, Kind::Observer).bytes = text_of(mode);
  checked(loop, Kind::RunLoop).parts.push_back(CFRetain(source));
}

void CFRunLoopRemoveSource(CFTypeRef loop, CFTypeRef source, CFTypeRef mode) {
  require(checked(source, Kind::Observer).bytes == text_of(mode) &&
              std::erase(checked(loop, Kind::RunLoop).parts, source) == 1,
          "a source must be removed from the loop and the mode to which it was added");
  CFRelease(source);
}

std::int32_t CFRunLoopRunInMode(CFTypeRef mode, double seconds, Boolean returns_after_source) {
  constexpr std::int32_t timed_out = 3;
  require(returns_after_source != 0, "the stand-in's loop returns after each source");
  const auto end = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
  for (;; std::this_thread::sleep_for(std::chrono::milliseconds{2})) {
    bool has_source = false;
    for (const CFTypeRef source : loop_of_this_thread().parts) {
      Object& observer = checked(source, Kind::Observer);
      if (observer.bytes != text_of(mode)) continue;
      if (deliver_notification(observer)) return kCFRunLoopRunHandledSource;
      has_source = has_source || !observer.stream->has_ended();
    }
    if (!has_source) return kCFRunLoopRunFinished;
    if (std::chrono::steady_clock::now() >= end) return timed_out;
  }
}

}  // extern "C"

}  // namespace deskhand::mac::exported
