#include "end_to_end/contract.hpp"

namespace deskhand::test {
namespace {

Toolkit in_python(const std::string& name, Flags<Gap> gaps) {
  return {name, {"/usr/bin/python3", SOURCE_FOLDER "/tests/fixtures/" + name + ".py"}, gaps};
}

INSTANTIATE_TEST_SUITE_P(
    Linux, Contract,
    testing::Values(in_python("gtk3", {}),
                    in_python("gtk4", {Gap::CheckBoxesNeedPointer, Gap::ComboBoxesNeedKeys,
                                       Gap::FocusNeedsPointer, Gap::MaskedFieldsUnmarked,
                                       Gap::NoTableRows, Gap::NoMenuBar}),
                    in_python("qt5", {Gap::ComboBoxesNeedKeys, Gap::TreesNeedPointer,
                                      Gap::NoListRows, Gap::ListsNeedWheel})),
    [](const auto& instance) { return instance.param.name; });

}  // namespace
}  // namespace deskhand::test
