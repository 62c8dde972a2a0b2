// A scroll bar that moves by its actions. LibreOffice's own bars are of this kind: they count in
// the document's units, and setting any value moves them to the start.
#pragma once

#include <optional>

#include "platform/linux/atspi/program.hpp"

namespace deskhand::atspi {

class SteppedBar {
 public:
  /// Returns nothing unless the bar has actions for lines and pages.
  static std::optional<SteppedBar> of(CallBatch& batch, const Object& bar);
  /// Returns the vertical bar that is a sibling of `content`.
  static std::optional<SteppedBar> beside(CallBatch& batch, const Object& content);

  double position();
  /// Returns whether the bar has moved.
  bool turn_page(bool forward);
  void go_to_start();
  /// Moves to within half a line of the position.
  void step_to(double wanted);

 private:
  SteppedBar(CallBatch& batch, Object bar, std::vector<std::string> actions)
      : batch_(&batch), bar_(std::move(bar)), actions_(std::move(actions)) {}
  bool step(std::string_view name);

  CallBatch* batch_;
  Object bar_;
  std::vector<std::string> actions_;
};

}  // namespace deskhand::atspi
