// Runs the contract suite on each Linux toolkit, and lists the gaps of each toolkit.
#include "end_to_end/contract.hpp"
#include "end_to_end/linux/native_toolkits.hpp"

namespace deskhand::test {
namespace {

std::vector<Toolkit> native_toolkits() {
  return {toolkit("gtk3", {}), gtk4_toolkit(), qt_toolkit("qt5"), qt_toolkit("qt6")};
}

std::vector<Toolkit> hosted_toolkits() {
  return {toolkit("chromium", {Gap::IsPage, Gap::ShorterTable}),
          toolkit("firefox", {Gap::ComboBoxesNeedKeys, Gap::IsPage, Gap::ShorterTable}),
          toolkit("swing",
                  {Gap::NoListRows, Gap::ShorterTable, Gap::NoEmoji, Gap::SlidersIgnoreNumbers})};
}

INSTANTIATE_TEST_SUITE_P(Linux, Contract, testing::ValuesIn(native_toolkits()), toolkit_name);
INSTANTIATE_TEST_SUITE_P(Linux, Controls, testing::ValuesIn(native_toolkits()), toolkit_name);
INSTANTIATE_TEST_SUITE_P(Linux, RichControls, testing::ValuesIn(native_toolkits()), toolkit_name);
INSTANTIATE_TEST_SUITE_P(Hosted, Controls, testing::ValuesIn(hosted_toolkits()), toolkit_name);
INSTANTIATE_TEST_SUITE_P(Hosted, RichControls, testing::ValuesIn(hosted_toolkits()), toolkit_name);
INSTANTIATE_TEST_SUITE_P(Office, Controls, testing::Values(toolkit("office", {Gap::NoListRows})),
                         toolkit_name);
INSTANTIATE_TEST_SUITE_P(Linux, Guards, testing::Values(toolkit("gtk3", {})), toolkit_name);

}  // namespace

INSTANTIATE_TEST_SUITE_P(Linux, Dialects, testing::Values(toolkit("gtk3", {})), toolkit_name);

Words editor_command() { return {"mousepad"}; }
Words environment_printer() { return {"env"}; }

}  // namespace deskhand::test
