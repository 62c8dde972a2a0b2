// Tests what all dialects share.
#include "compat/translation.hpp"

#include "unit/dialects/in_dialect.hpp"

namespace deskhand::test {
namespace {

TEST_F(InDialect, ReadOnlyAndTheAllowlistHoldInEach) {
  button("Save");
  for (const auto add : {add_flaui_tools, add_windows2text_tools, add_windeskctl_commands}) {
    add(dialect = {});
    context.environment["DESKHAND_ALLOWED_APPS"] = "other";
    for (const Command& command : dialect.commands)
      EXPECT_THAT(tool(std::string(command.tool), {{"target", "win:1"}}), Not(HasSubstr("Main")))
          << command.tool;
    for (const Json& listed : describe_dialect_tools(dialect, {.read_only = true}))
      EXPECT_EQ(listed["annotations"]["readOnlyHint"], true);
    context.environment.erase("DESKHAND_ALLOWED_APPS");
  }
  EXPECT_THAT(tool("snapshot", {{"target", "win:1"}}), HasSubstr("btn-save"));
  context.environment["DESKHAND_READ_ONLY"] = "1";
  EXPECT_THAT(tool("input", {{"steps", R"([{"invoke":{"target":"elem:btn-save"}}])"}}),
              HasSubstr("read-only"));
  EXPECT_THAT(world.acted_on, IsEmpty());
}

TEST(Translation, SlugsAreTheOriginals) {
  for (const auto& [name, slug] : std::map<std::string, std::string>{
           {"Save As...", "save-as"},
           {"saveAs", "save-as"},
           {"HTMLFile", "htmlfile"},
           {"num5Button", "num5-button"},
           {" Größe – Ändern…", "größe-ändern"},
           {"保存(S)", "保存-s"},
           {"×", ""},
           {std::string(39, 'a') + " b", std::string(39, 'a') + "-"}})
    EXPECT_EQ(slug_of(name), slug);
}

TEST(Translation, MessagesLoseOurRefsAndCommandsButNotTheScreensText) {
  EXPECT_EQ(translate_message(R"(@e12 "mail @w3 `x`; \" y" is behind @w4: `snapshot --window w4`)"),
            R"("mail @w3 `x`; \" y" is behind the window)");
  EXPECT_EQ(translate_message(R"(@e12 "A" is disabled)",
                              [](const std::string& ref) { return "w1" + ref; }),
            R"(w1e12 "A" is disabled)");
  EXPECT_EQ(translate_message("see `windows`"), "");
}

}  // namespace
}  // namespace deskhand::test
