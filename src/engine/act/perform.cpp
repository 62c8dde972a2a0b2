#include "engine/act/perform.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "view/render.hpp"

namespace deskhand {

bool is_headed(const Session& session) { return session.context.input == InputPolicy::Headed; }

DeliveryTiming perform(Session& session, const ResolvedTarget& target, Operation operation,
                       std::string_view value, std::span<const NativeId> witnesses) {
  return session.accessibility().perform(target.snapshot.window, target.control(), operation, value,
                                         witnesses, session.deadline);
}

Error only_by_real_input(const ResolvedTarget& target, std::string_view what) {
  return Error(Code::NotInvokable, formatted("{} cannot be {} through accessibility",
                                             short_label(target.element()), what))
      .or_headed();
}

Error wrong_verb(const ResolvedTarget& target, std::string_view what) {
  const std::vector<std::string> offered = names_of(target.control().actions);
  return {Code::NotInvokable,
          formatted("{} is a {}, and cannot be {}", short_label(target.element()),
                    name_of(target.control().role), what),
          offered.empty() ? formatted("it offers no action; if it is a label, use the control "
                                      "beside it, and `tree {} --refs` shows what is inside it",
                                      target.ref.text())
                          : formatted("it offers: {}", join(offered, ", "))};
}

}  // namespace deskhand
