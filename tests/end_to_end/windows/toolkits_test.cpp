// Runs the contract suite on the three forms of the Windows fixture.
//
// scripts/test-on-wine chooses tests by the start of their names. "Patterns" tests need UI
// Automation's patterns. "Simulated" tests also need the log of the simulated core. "Wine" tests
// need Wine's own programs.
#include "end_to_end/contract.hpp"
#include "end_to_end/scenes/scene.hpp"
#include "os/windows/win32.hpp"

namespace deskhand::test {
namespace {

Toolkit in_fixture(const std::string& kind) {
  Toolkit toolkit{kind, {FIXTURE_PROGRAM, kind}, {}};
  toolkit.gaps.set(Gap::NoListRows, kind != "uia");
  toolkit.gaps.set(Gap::NoScrolledPane, kind != "uia");
  // On Wine, a process cannot read another process's menus. tests/unit/windows tests menus within
  // one process.
  const bool on_wine =
      GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != nullptr;
  toolkit.gaps.set(Gap::NoMenuBar, kind != "uia" && on_wine);
  return toolkit;
}

const auto by_toolkit = [](const auto& instance) { return instance.param.name; };

INSTANTIATE_TEST_SUITE_P(Messages, Contract, testing::Values(in_fixture("win32")), by_toolkit);
INSTANTIATE_TEST_SUITE_P(Messages, Controls, testing::Values(in_fixture("win32")), by_toolkit);
INSTANTIATE_TEST_SUITE_P(Patterns, Controls,
                         testing::Values(in_fixture("uia"), in_fixture("hybrid")), by_toolkit);
INSTANTIATE_TEST_SUITE_P(Messages, RichControls, testing::Values(in_fixture("win32")), by_toolkit);
INSTANTIATE_TEST_SUITE_P(Patterns, RichControls,
                         testing::Values(in_fixture("uia"), in_fixture("hybrid")), by_toolkit);
INSTANTIATE_TEST_SUITE_P(Patterns, Contract,
                         testing::Values(in_fixture("uia"), in_fixture("hybrid")), by_toolkit);
INSTANTIATE_TEST_SUITE_P(Messages, Guards, testing::Values(in_fixture("win32")), by_toolkit);
INSTANTIATE_TEST_SUITE_P(Patterns, Guards, testing::Values(in_fixture("uia")), by_toolkit);
INSTANTIATE_TEST_SUITE_P(Messages, Scenes,
                         testing::Values(SceneToolkit{"win32",
                                                      {FIXTURE_PROGRAM, "win32-scene"},
                                                      {"list", "item", "placeholder", "editable"}}),
                         by_toolkit);
INSTANTIATE_TEST_SUITE_P(Patterns, Scenes,
                         testing::Values(SceneToolkit{
                             "uia", {FIXTURE_PROGRAM, "uia-scene"}, {"date", "editable"}}),
                         by_toolkit);

}  // namespace

INSTANTIATE_TEST_SUITE_P(Messages, Dialects, testing::Values(in_fixture("win32")), by_toolkit);
INSTANTIATE_TEST_SUITE_P(Patterns, Dialects, testing::Values(in_fixture("uia")), by_toolkit);

Words editor_command() { return {"notepad"}; }
Words environment_printer() { return {"cmd", "/c", "set"}; }

}  // namespace deskhand::test
