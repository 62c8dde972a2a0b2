// The WinForms and WPF fixtures, as toolkits of the contract suite.
#pragma once

#include "end_to_end/contract.hpp"

namespace deskhand::test {

inline Toolkit dotnet_toolkit(const std::string& name, Flags<Gap> gaps) {
  return {name, {DOTNET_PROGRAM, DOTNET_FIXTURES "/" + name + ".dll"}, gaps};
}

inline const Toolkit winforms =
    dotnet_toolkit("winforms", {Gap::NoListRows, Gap::ClosedMenusAreEmpty});
inline const Toolkit winforms_by_msaa =
    dotnet_toolkit("winforms", {Gap::NoListRows, Gap::ClosedMenusAreEmpty, Gap::NoMenuShortcuts});
inline const Toolkit wpf = dotnet_toolkit(
    "wpf", {Gap::CheckBoxesNeedPointer, Gap::ClosedMenusAreEmpty, Gap::NoMenuShortcuts});

inline const auto by_dotnet_toolkit = [](const auto& instance) { return instance.param.name; };

}  // namespace deskhand::test
