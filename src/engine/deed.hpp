// What a trace keeps of an action, beyond its reply. Each function does nothing unless the session
// is traced, and never fails the action.
#pragma once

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

/// What a field that is typed into is known to be.
enum class Privacy : std::uint8_t { Unknown, Plain, Password };

struct Deed {
  bool wants_picture = false;
  /// The target, and for a drag then its end.
  std::vector<DurableTarget> targets;
  std::string target_name;
  Privacy privacy = Privacy::Unknown;
  /// Of the window beforehand, as a JPEG file; and the target in it, in thousandths.
  std::string picture;
  std::optional<Rect> mark;
  std::vector<Element> before;
  Changes changes;
  std::vector<Expectation> expectations;
};

void note_target(Session& session, const Located& target, Purpose purpose);
void note_window(Session& session, const Window& window);
void note_before(Session& session, const ActionRequest& request, const Located& target);
void note_after(Session& session, const ActionRequest& request, const Located& target,
                const Outcome& outcome, const std::optional<Reading>& after);

/// Whether it has a time, a date, a size, a rate or a path in it, which another run would not
/// repeat.
bool looks_volatile(std::string_view text);

}  // namespace deskhand
