// What each error code means, for the reference, the skill file and `docs json`.
#pragma once

#include <array>
#include <string_view>

#include "base/error.hpp"

namespace deskhand {

struct CodeHelp {
  Code code;
  std::string_view meaning;
  std::string_view remedy;
};

inline constexpr auto code_help = std::to_array<CodeHelp>({
    {Code::BadArgument, "The request is malformed, and nothing was done.",
     "Correct the request as the hint says."},
    {Code::MissingRef, "The target is blank, or is a ref that was never issued.",
     "Take the ref from a snapshot, and write it without the `@`."},
    {Code::StaleRef,
     "The control is gone or hidden, or now belongs to another row, label, page or question. A "
     "renamed button is refused once.",
     "Take a new snapshot, and pick the control again."},
    {Code::NotFound, "No control or application has that name.",
     "Use a near miss from the reply, or search with `find`."},
    {Code::Ambiguous, "Several controls, windows or applications match.",
     "Use the ref of one of the listed candidates, or narrow the name with `--in`."},
    {Code::NoWindow, "There is no such window.", "List the windows with `windows`."},
    {Code::NoDesktop, "deskhand found no desktop to work on.", "Run `doctor`."},
    {Code::NotInvokable, "The control cannot do that, or can do it only with real input.",
     "If the hint names `--headed`, repeat the command with that flag. It moves the user's real "
     "pointer or focus."},
    {Code::Disabled, "The control is greyed out.",
     "First do what the program needs, such as filling a field."},
    {Code::Blocked, "The control is behind a modal dialog, or its window is covered or minimized.",
     "Answer the dialog, or run `windows focus`."},
    {Code::Unresponsive, "The program is frozen or busy. Other programs still work.",
     "Wait, and then take a snapshot before you act again."},
    {Code::Timeout, "A wait or the command's deadline ran out, or a search could not be completed.",
     "Take a snapshot to see the current state."},
    {Code::AccessDenied, "The system forbids the access, for example to an elevated program.",
     "Tell the user."},
    {Code::PolicyDenied, "The owner's rules for deskhand forbid the command.",
     "Tell the user, and do not look for a way around the rule."},
    {Code::Unsupported, "This system or desktop cannot do that.",
     "Follow the hint, or run `doctor`."},
    {Code::TooLarge, "The request passes a limit.", "Split the request."},
    {Code::Failed, "The program did not do what was asked, or the command was cancelled.",
     "Take a snapshot, because a part of the action may have happened."},
    {Code::Internal, "deskhand has a bug.", "Report the bug."},
});
static_assert(code_help.size() == static_cast<std::size_t>(Code::Internal) + 1);

}  // namespace deskhand
