#include "end_to_end/driver.hpp"

#include <iostream>

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/codecs.hpp"
#include "os/console.hpp"
#include "support/result_check.hpp"

namespace deskhand::test {
namespace {

/// Parses what a command printed with `--json`. No test may get an internal error.
Json reply_in(const Words& words, const ProcessResult& result) {
  Json reply = Json::parse(result.output);
  expect_described(words, reply);
  if (reply.contains("code")) {
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_NE(reply["code"], "internal");
  }
  return reply;
}

}  // namespace

ProcessResult RunningProcess::try_finish() const {
  return {await_process(pid), content_of(streams + ".out"), content_of(streams + ".err")};
}

ProcessResult RunningProcess::finish() const {
  ProcessResult result = try_finish();
  EXPECT_EQ(result.exit_code, 0) << elide_middle(repair_utf8(result.output + result.errors), 3000);
  return result;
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

RunningProcess Driver::start(const Words& command, const std::string& input) {
  const std::string streams = scratch / std::to_string(++commands_);
  write_file(streams + ".in", input);
  return {start_process(command, environment, streams), streams};
}

ProcessResult Driver::run(const Words& command, const std::string& input) {
  SCOPED_TRACE(elide_middle(join(command, " "), 200));
  return start(command, input).finish();
}

ProcessResult Driver::try_run(const Words& command, const std::string& input) {
  return start(command, input).try_finish();
}

ProcessResult Driver::deskhand(const Words& words, const std::string& input) {
  ProcessResult result = try_deskhand(words, input);
  EXPECT_EQ(result.exit_code, 0) << "The command above failed.";
  return result;
}

ProcessResult Driver::try_deskhand(const Words& words, const std::string& input) {
  ProcessResult result = try_run(Words{DESKHAND_PROGRAM} + words, input);
  // CTest shows this exchange if the test fails.
  std::cout << "$ " + elide_middle(join(words, " "), 200) + "\n" +
                   elide_middle(repair_utf8(result.output + result.errors), 3000)
            << std::flush;
  return result;
}

std::string Driver::text(const Words& words, const std::string& input) {
  return deskhand(words, input).output;
}

Json Driver::json(const Words& words) {
  Json reply = reply_in(words, deskhand(Words{"--json"} + words));
  EXPECT_FALSE(reply.contains("code"));
  return reply;
}

Json Driver::try_json(const Words& words) {
  return reply_in(words, try_deskhand(Words{"--json"} + words));
}

std::string Driver::outcome(const Words& words) { return outcome_of(json(words + Words{"-q"})); }

Json Driver::failure(const Words& words) {
  const ProcessResult result = try_deskhand(Words{"--json"} + words);
  EXPECT_EQ(result.exit_code, 1) << "The command above had to fail.";
  return reply_in(words, result);
}

std::string Driver::error_code(const Words& words) { return failure(words).value("code", ""); }

Json Driver::call_tools(const std::string& era, const Json& calls, const Words& server_options) {
  Json seen = try_call_tools(era, calls, server_options);
  for (const Json& reply : seen.at("replies"))
    EXPECT_FALSE(reply.value("failed", false)) << era << ": " << reply.value("text", "");
  return seen;
}

Json Driver::try_call_tools(const std::string& era, const Json& calls,
                            const Words& server_options) {
  const Words client{"node", SOURCE_FOLDER "/tests/clients/call.mjs", era, calls.dump()};
  Json seen = Json::parse(run(client + Words{DESKHAND_PROGRAM, "mcp"} + server_options).output);
  EXPECT_THAT(seen.at("errors"), IsEmpty()) << era;
  return seen;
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
