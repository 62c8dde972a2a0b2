// Runs the contract suite on the stand-in Mac.
#include "end_to_end/contract.hpp"

#include "end_to_end/file_dialogs.hpp"
#include "macos/suites/on_mac.hpp"

namespace deskhand::test {
namespace {

auto on_stand_in() {
  return testing::Values(
      Toolkit{"appkit", mac_program("form"), {Gap::IsOnMac, Gap::SlidersMoveInSteps}});
}

std::string name_of_toolkit(const testing::TestParamInfo<Toolkit>& instance) {
  return instance.param.name;
}

INSTANTIATE_TEST_SUITE_P(Mac, Contract, on_stand_in(), name_of_toolkit);
INSTANTIATE_TEST_SUITE_P(Mac, Controls, on_stand_in(), name_of_toolkit);
INSTANTIATE_TEST_SUITE_P(Mac, RichControls, on_stand_in(), name_of_toolkit);
INSTANTIATE_TEST_SUITE_P(Mac, Guards, on_stand_in(), name_of_toolkit);
INSTANTIATE_TEST_SUITE_P(Mac, FileDialogs,
                         testing::Values(DialogToolkit{"appkit", mac_program("file_panels")}),
                         dialog_toolkit_name);

}  // namespace

INSTANTIATE_TEST_SUITE_P(Mac, Dialects, on_stand_in(), name_of_toolkit);

Words editor_command() { return {"TextEdit"}; }
Words environment_printer() { return {"env"}; }

}  // namespace deskhand::test
