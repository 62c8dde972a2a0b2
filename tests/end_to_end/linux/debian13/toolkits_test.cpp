// Runs the contract suite, the scenes and the long lists on the toolkits of Debian 13.
#include "end_to_end/contract.hpp"
#include "end_to_end/linux/dialog_toolkits.hpp"
#include "end_to_end/linux/long_list.hpp"
#include "end_to_end/linux/native_toolkits.hpp"
#include "end_to_end/linux/scene_toolkits.hpp"

namespace deskhand::test {
namespace {

auto current_toolkits() { return testing::Values(gtk4_toolkit(), qt_toolkit("qt6")); }

INSTANTIATE_TEST_SUITE_P(Debian13, Contract, current_toolkits(), toolkit_name);
INSTANTIATE_TEST_SUITE_P(Debian13, Controls, current_toolkits(), toolkit_name);
INSTANTIATE_TEST_SUITE_P(Debian13, RichControls, current_toolkits(), toolkit_name);
INSTANTIATE_TEST_SUITE_P(Debian13, Scenes, in_toolkits({"gtk4", "qt6"}), scene_toolkit_name);
INSTANTIATE_TEST_SUITE_P(Debian13, FileDialogs,
                         testing::Values(dialog_toolkit("gtk4"), dialog_toolkit("qt6"),
                                         dialog_toolkit("kde")),
                         dialog_toolkit_name);
INSTANTIATE_TEST_SUITE_P(Debian13, LongList, testing::Values("gtk4", "qt6"),
                         [](const auto& instance) { return instance.param; });

}  // namespace
}  // namespace deskhand::test
