// Runs the contract suite on each Linux toolkit, and lists the gaps of each toolkit.
#include "end_to_end/contract.hpp"
#include "end_to_end/linux/on_x11.hpp"

namespace deskhand::test {
namespace {

Toolkit toolkit(const std::string& name, Flags<Gap> gaps) {
  return {name, fixture_command(name), gaps};
}

std::vector<Toolkit> native_toolkits() {
  const Flags<Gap> of_qt{Gap::ComboBoxesNeedKeys, Gap::TreesNeedPointer, Gap::NoListRows,
                         Gap::ListsNeedWheel};
  return {
      toolkit("gtk3", {}),
      toolkit("gtk4", {Gap::CheckBoxesNeedPointer, Gap::ComboBoxesNeedKeys, Gap::FocusNeedsPointer,
                       Gap::MaskedFieldsUnmarked, Gap::NoTableRows, Gap::NoMenuBar}),
      toolkit("qt5", of_qt), toolkit("qt6", of_qt)};
}

std::vector<Toolkit> hosted_toolkits() {
  return {toolkit("chromium", {Gap::IsPage, Gap::ShorterTable}),
          toolkit("firefox", {Gap::ComboBoxesNeedKeys, Gap::IsPage, Gap::ShorterTable}),
          toolkit("swing",
                  {Gap::NoListRows, Gap::ShorterTable, Gap::NoEmoji, Gap::SlidersIgnoreNumbers})};
}

const auto by_toolkit = [](const auto& instance) { return instance.param.name; };

INSTANTIATE_TEST_SUITE_P(Linux, Contract, testing::ValuesIn(native_toolkits()), by_toolkit);
INSTANTIATE_TEST_SUITE_P(Linux, Controls, testing::ValuesIn(native_toolkits()), by_toolkit);
INSTANTIATE_TEST_SUITE_P(Linux, RichControls, testing::ValuesIn(native_toolkits()), by_toolkit);
INSTANTIATE_TEST_SUITE_P(Hosted, Controls, testing::ValuesIn(hosted_toolkits()), by_toolkit);
INSTANTIATE_TEST_SUITE_P(Hosted, RichControls, testing::ValuesIn(hosted_toolkits()), by_toolkit);
INSTANTIATE_TEST_SUITE_P(Office, Controls, testing::Values(toolkit("office", {Gap::NoListRows})),
                         by_toolkit);
INSTANTIATE_TEST_SUITE_P(Linux, Guards, testing::Values(toolkit("gtk3", {})), by_toolkit);

}  // namespace

INSTANTIATE_TEST_SUITE_P(Linux, Dialects, testing::Values(toolkit("gtk3", {})), by_toolkit);

Words editor_command() { return {"mousepad"}; }
Words environment_printer() { return {"env"}; }

}  // namespace deskhand::test
