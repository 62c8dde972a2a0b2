// The Linux toolkits that can show a scene.
#pragma once

#include <string>
#include <vector>

#include "end_to_end/linux/on_x11.hpp"
#include "end_to_end/scenes/scene.hpp"

namespace deskhand::test {

inline SceneToolkit scene_toolkit(const std::string& name) {
  const std::string folder = SOURCE_FOLDER "/tests/fixtures/scene/";
  if (name == "chromium" || name == "firefox")
    return {name,
            {"/usr/bin/python3", folder + "page.py", "--browser", name},
            {"multiple", "editable"}};
  if (name == "swing") {
    Words command = fixture_command(name);
    command.back() = folder + "Scene.java";
    return {name, command, {"list", "item", "mixed", "placeholder", "date"}};
  }
  const std::string family = name.substr(0, name.size() - 1);
  Words lacking = family == "qt" ? Words{"list", "item"} : Words{"date"};
  if (name == "gtk4") lacking.emplace_back("editable");
  return {name,
          {"/usr/bin/python3", folder + family + ".py", "--version", name.substr(family.size())},
          lacking};
}

/// Returns the parameters of a test suite that runs in these toolkits.
inline auto in_toolkits(const Words& names) {
  std::vector<SceneToolkit> toolkits;
  for (const std::string& name : names) toolkits.push_back(scene_toolkit(name));
  return testing::ValuesIn(toolkits);
}

inline auto in_every_toolkit() {
  return in_toolkits({"gtk3", "gtk4", "qt5", "qt6", "chromium", "firefox", "swing"});
}

inline std::string scene_toolkit_name(const testing::TestParamInfo<SceneToolkit>& instance) {
  return instance.param.name;
}

}  // namespace deskhand::test
