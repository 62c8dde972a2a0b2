#include "end_to_end/driver.hpp"

#include <iostream>

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/codecs.hpp"
#include "os/console.hpp"

namespace deskhand::test {

Ran Running::finish() const {
  return {await_process(pid), content_of(streams + ".out"), content_of(streams + ".err")};
}

Driver::Driver() : environment(process_context().environment) {
  std::erase_if(environment, [](const auto& entry) {
    return entry.first.starts_with("DESKHAND_") || entry.first.starts_with("TYPESAFE_");
  });
  environment["DESKHAND_STATE"] = scratch / "state";
  for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"}) {
    environment[name] = scratch / name;
  }
  environment["LC_ALL"] = "C.UTF-8";
  environment["PYTHONDONTWRITEBYTECODE"] = "1";
}

Running Driver::start(const Words& command, const std::string& input) {
  const std::string streams = scratch / std::to_string(++commands_);
  write_file(streams + ".in", input);
  return {start_process(command, environment, streams), streams};
}

Ran Driver::deskhand(const Words& words, const std::string& input) {
  Ran ran = run(Words{DESKHAND_PROGRAM} + words, input);
  // CTest shows this exchange if the test fails.
  std::cout << "$ " + elide_middle(join(words, " "), 200) + "\n" +
                   elide_middle(repair_utf8(ran.output + ran.errors), 3000)
            << std::flush;
  return ran;
}

std::string Driver::text(const Words& words) {
  const Ran ran = deskhand(words);
  EXPECT_EQ(ran.exit_code, 0) << ran.errors;
  return ran.output;
}

Json Driver::json(const Words& words) {
  const Ran ran = deskhand(Words{"--json"} + words);
  Json reply = Json::parse(ran.output);
  if (reply.contains("code")) {
    EXPECT_EQ(ran.exit_code, 1);
    EXPECT_NE(reply["code"], "internal");
  }
  return reply;
}

Json OnDesktop::launch(const Words& command) {
  const Json reply = json(Words{"launch", "--timeout", "120", "--"} + command);
  note_launched(reply.at("pid"));
  return reply.at("window");
}

std::string OnDesktop::ref_of(const std::string& window, const std::string& name) {
  return ref_named(json({"snapshot", "--window", window}).at("elements"), name);
}

std::string magenta_point(const Json& shot) {
  const Image image = decode_image(content_of(shot.at("path"))).value();
  Rect found;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if ((image.row(y)[x] & 0xE0E0E0U) == 0xE000E0U) found = enclosure(found, {x, y, 1, 1});
    }
  }
  return found.empty()
             ? ""
             : formatted("{}@{},{}", shot.value("image", ""), found.centre().x, found.centre().y);
}

std::string OnDesktop::find_magenta(const Words& capture) {
  std::string point;
  EXPECT_TRUE(eventually(
      [&] { return !(point = magenta_point(json(Words{"capture"} + capture))).empty(); }));
  return point;
}

}  // namespace deskhand::test
