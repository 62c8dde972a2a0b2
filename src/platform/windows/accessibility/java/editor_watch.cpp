#include "platform/windows/accessibility/java/editor_watch.hpp"

#include "platform/windows/accessibility/java/nodes.hpp"
#include "platform/windows/accessibility/java/scale.hpp"

namespace deskhand::win::java {
namespace {

class EditorWatch : public ChangeWatch {
 public:
  EditorWatch(std::unique_ptr<ChangeWatch> changes, Window window)
      : changes_(std::move(changes)), window_(std::move(window)) {}

  bool wait(Deadline deadline) override { return changes_->wait(deadline); }

  std::optional<Rect> newly_focused_field(Deadline deadline) override {
    HWND handle = window_of(window_);
    Channel channel(window_, deadline);
    const Info info = Object::with_focus(channel).info();
    if (role_of(info) != Role::Edit || !info.is("focused") || info.bounds.empty())
      return std::nullopt;
    return Scale::of_window(handle, Object::of_window(channel, handle).info().bounds)
        .on_desktop(info.bounds);
  }

 private:
  std::unique_ptr<ChangeWatch> changes_;
  Window window_;
};

}  // namespace

std::unique_ptr<ChangeWatch> watch_with_editor(std::unique_ptr<ChangeWatch> changes,
                                               const Window& window) {
  return std::make_unique<EditorWatch>(std::move(changes), window);
}

}  // namespace deskhand::win::java
