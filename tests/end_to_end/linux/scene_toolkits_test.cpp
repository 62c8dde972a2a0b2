// Runs the scenes in each Linux toolkit.
#include "end_to_end/linux/on_x11.hpp"
#include "end_to_end/scenes/scene.hpp"

namespace deskhand::test {
namespace {

SceneToolkit scene_in_python(const std::string& toolkit, const std::string& version,
                             const Words& lacking) {
  const std::string script = SOURCE_FOLDER "/tests/fixtures/scene/" + toolkit + ".py";
  return {toolkit + version, {"/usr/bin/python3", script, "--version", version}, lacking};
}

SceneToolkit scene_in_browser(const std::string& browser) {
  const std::string script = SOURCE_FOLDER "/tests/fixtures/scene/page.py";
  return {browser, {"/usr/bin/python3", script, "--browser", browser}, {}};
}

SceneToolkit scene_in_swing() {
  Words command = fixture_command("swing");
  command.back() = SOURCE_FOLDER "/tests/fixtures/scene/Scene.java";
  return {"swing", command, {"list", "item", "mixed", "placeholder"}};
}

INSTANTIATE_TEST_SUITE_P(Linux, Scenes,
                         testing::Values(scene_in_python("gtk", "3", {}),
                                         scene_in_python("gtk", "4", {}),
                                         scene_in_python("qt", "5", {"list", "item"}),
                                         scene_in_python("qt", "6", {"list", "item"}),
                                         scene_in_browser("chromium"), scene_in_browser("firefox"),
                                         scene_in_swing()),
                         [](const auto& instance) { return instance.param.name; });

}  // namespace
}  // namespace deskhand::test
