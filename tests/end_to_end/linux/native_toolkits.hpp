// The fixtures and gaps of the toolkits that run the contract suite on both Debian 12 and 13.
#pragma once

#include "end_to_end/contract.hpp"
#include "end_to_end/linux/on_x11.hpp"

namespace deskhand::test {

inline Toolkit toolkit(const std::string& name, Flags<Gap> gaps) {
  return {name, fixture_command(name), gaps};
}

inline Toolkit gtk4_toolkit() {
  return toolkit("gtk4", {Gap::CheckBoxesNeedPointer, Gap::ComboBoxesNeedKeys,
                          Gap::FocusNeedsPointer, Gap::NoTableRows, Gap::NoMenuBar});
}

inline Toolkit qt_toolkit(const std::string& name) {
  return toolkit(
      name, {Gap::ComboBoxesNeedKeys, Gap::TreesNeedPointer, Gap::NoListRows, Gap::ListsNeedWheel});
}

inline std::string toolkit_name(const testing::TestParamInfo<Toolkit>& instance) {
  return instance.param.name;
}

}  // namespace deskhand::test
