// What a trace keeps of an action, beyond its reply. Each function does nothing unless the session
// is traced, and never fails the action.
#pragma once

#include <map>
#include "engine/action.hpp"
#include "engine/durable_target.hpp"

namespace deskhand {

/// What was seen afterwards, and may be expected next time. It is about the first that is set of a
/// text, a control and the window.
struct Expectation {
  DurableTarget target;
  std::string text;
  std::optional<std::string> value;
  std::string state;
  bool is_gone = false;
};

struct Deed {
  bool wants_picture = false;
  /// The target, and for a drag then its end.
  std::vector<DurableTarget> targets;
  /// By ref, the controls that the steps of `input` name.
  std::map<std::string, DurableTarget> refs;
  std::string target_name;
  /// Of all the fields that the command reached. Nothing until it has reached one.
  std::optional<Privacy> privacy;
  /// Of the window beforehand, as a JPEG file; and the target in it, in thousandths.
  std::string picture;
  std::optional<Rect> mark;
  std::vector<Element> before;
  Changes changes;
  std::vector<Expectation> expectations;
};

void note_target(Session& session, const Located& target, Purpose purpose);
void note_window(Session& session, const Window& window);
void note_ref(Session& session, ElementRef ref);
/// For keys that follow other input, which may have opened a window or moved the focus.
void note_keys(Session& session, const Window& receiver, const std::vector<Chord>& keys);
/// `privacy` is that of an action which enters text.
void note_before(Session& session, const ActionRequest& request, const Located& target,
                 std::optional<Privacy> privacy);
void note_after(Session& session, const ActionRequest& request, const Located& target,
                const Outcome& outcome, const std::optional<Reading>& after);

/// Whether it has a time, a date, a size, a rate or a path in it, which another run would not
/// repeat.
bool looks_volatile(std::string_view text);

}  // namespace deskhand
