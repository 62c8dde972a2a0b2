// Runs the contract for `choose-file` on the common item dialog and on the classic dialog.
#include "end_to_end/file_dialogs.hpp"

namespace deskhand::test {
namespace {

INSTANTIATE_TEST_SUITE_P(Messages, FileDialogs,
                         testing::Values(DialogToolkit{"item", {FIXTURE_PROGRAM, "item-dialogs"}},
                                         DialogToolkit{"classic",
                                                       {FIXTURE_PROGRAM, "classic-dialogs"}}),
                         dialog_toolkit_name);

}  // namespace
}  // namespace deskhand::test
