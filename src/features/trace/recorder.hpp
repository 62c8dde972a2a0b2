// Collects what a trace keeps of a command's actions, beyond the command's reply.
#pragma once

#include <functional>
#include <map>
#include "engine/act/observer.hpp"
#include "features/trace/durable_target.hpp"
#include "features/trace/expectations.hpp"
#include "features/trace/password_memory.hpp"

namespace deskhand {

/// Something that was seen after an action, and that a replay may expect. If `text` is set, the
/// replay looks for that text. Otherwise it checks the control that `target` names, or the window
/// if `target` names no control.

struct TraceRecord {
  /// The target of the command. A drag has its end as a second target.
  std::vector<DurableTarget> targets;
  /// The controls that the steps of `input` name, keyed by their refs.
  std::map<std::string, DurableTarget> refs;
  std::string target_name;
  /// What is known of all the fields that got text. It is empty until text has reached a field.
  std::optional<Privacy> privacy;
  /// The window before the action, as a JPEG file.
  std::string picture;
  /// Where the target is in the picture, in thousandths of the picture's size.
  std::optional<Rect> mark;
  /// The changes hold no password.
  Changes changes;
  std::vector<Expectation> expectations;
};

/// Observes the session for as long as the recorder lives.
class TraceRecorder : public ActionObserver {
 public:
  TraceRecorder(Session& session, bool with_picture);
  TraceRecorder(const TraceRecorder&) = delete;
  TraceRecorder& operator=(const TraceRecorder&) = delete;
  ~TraceRecorder() override;

  const TraceRecord& record() const { return record_; }
  const PasswordMemory& passwords() const { return passwords_; }

  /// Records the window of a command that names no control.
  void on_window(const Window& window);
  void on_target(const ResolvedTarget& target, Purpose purpose) override;
  void on_ref(ElementRef ref) override;
  void on_keys(const Window& receiver, const std::vector<Chord>& keys) override;
  void before_action(const ActionRequest& request, const ResolvedTarget& target,
                     std::optional<Privacy> privacy) override;
  void after_action(const ActionRequest& request, const ResolvedTarget& target,
                    const Outcome& outcome, const std::optional<WindowSnapshot>& after) override;

 private:
  /// Runs `work`, and discards its errors and notes, so that tracing does not change the reply.
  void quietly(const std::function<void()>& work);
  /// Notes what kind of field receives the text, and remembers the text if it may be a password.
  void note_text(const WindowSnapshot& snapshot, NodeIndex field, const std::vector<Chord>& keys,
                 std::string_view text);
  void note_text_of(const ActionRequest& request, const ResolvedTarget& target);
  void note_changes(const ResolvedTarget& target, const WindowSnapshot& after);
  void expect(const std::vector<Expectation>& expectations);
  void expect_changes_in_owner(const ActionRequest& request);

  /// The window that owns the action's dialog or popup.
  struct OwnerView {
    WindowSnapshot snapshot;
    std::vector<Element> elements;
  };

  /// The action that `before_action` has announced last, until that action has been sent.
  struct AnnouncedAction {
    Verb verb = Verb::Click;
    WindowRef window;
    std::string key;
    /// The first target of the record, and its picture, come from this action.
    bool is_first_target = false;
  };

  Session& session_;
  bool with_picture_;
  PasswordMemory passwords_;
  TraceRecord record_;
  std::optional<AnnouncedAction> announced_;
  std::optional<OwnerView> owner_before_;
  /// The refs from before the action, by the keys of their native ids.
  std::map<std::string, ElementRef> refs_before_;
};

}  // namespace deskhand
