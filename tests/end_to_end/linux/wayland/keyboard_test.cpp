// Tests that text arrives exactly on each compositor or the command fails, and tests the clipboard.

#include "end_to_end/linux/wayland/on_wayland.hpp"
#include "os/files.hpp"

namespace deskhand::test {
namespace {

TEST_P(Wayland, AnyTextArrivesExactlyAndTheClipboardIsPutBack) {
  start_desktop();
  for (const std::string& fixture : wayland_fixtures()) {
    SCOPED_TRACE(fixture);
    open(fixture);
    text({"clipboard", "clear"});
    expect_typed(mixed_text);
    EXPECT_EQ(json({"clipboard", "get"})["empty"], true);
    // The fixture owns the clipboard now.
    act({"type", "--target", "edit:Name", "Kept: aZ@~<|"});
    act({"key", "Ctrl+A", "Ctrl+X"});
    expect_typed(mixed_text);
    EXPECT_EQ(json({"clipboard", "get"})["text"], "Kept: aZ@~<|");
  }
}

TEST_P(Wayland, TheStepsOfInputSeeThePersonsClipboardBetweenPastedTexts) {
  start_desktop();
  open("wayland_gtk3");
  text({"clipboard", "set", "kept"});
  act({"focus", "edit:Name"});
  act({"input",
       R"([{"text": "é😀 "}, {"press": {"key": "Ctrl+V"}}, {"delay": {"duration": "1s"}}, {"press": {"key": "Enter"}}])"});
  expect_logged("submitted é😀 kept");
}

TEST_P(Wayland, ATextWithManyDifferentCharactersArrivesInOrder) {
  start_desktop();
  open("wayland_qt");
  expect_typed(
      "Съешь же ещё этих мягких французских булок, да выпей чаю. The quick brown fox "
      "JUMPS over 13 lazy dogs! Ξεσκεπάζω την ψυχοφθόρα βδελυγμία.");
}

TEST_P(Wayland, TheClipboardRoundTrips) {
  start_desktop();
  open("wayland_gtk3");
  text({"clipboard", "set", mixed_text});
  EXPECT_EQ(json({"clipboard", "get"})["text"], mixed_text);
  act({"key", "--target", "edit:Name", "Ctrl+V"});
  ASSERT_TRUE(eventually([&] { return act({"read", "edit:Name"})["text"] == mixed_text; }));
  act({"key", "!", "Ctrl+A", "Ctrl+C"});
  EXPECT_TRUE(eventually(
      [&] { return json({"clipboard", "get"})["text"] == std::string(mixed_text) + "!"; }));
  text({"clipboard", "set", "--files", scratch / "log"});
  EXPECT_THAT(json({"clipboard", "get", "--format", "files"}).dump(), HasSubstr(scratch / "log"));
}

TEST_P(Wayland, AChromiumFormIsFilled) {
  start_desktop();
  open("chromium");
  act({"wait", "Delete", "--timeout", "120"});
  act({"fill", "edit:Name", mixed_text, "--submit"});
  act({"check", "Gift wrap", "--headed"});
  act({"select", "Colour", "Blue"});
  act({"click", "button:Count", "--headed"});
  ASSERT_TRUE(eventually([&] { return !logged().empty() && logged().back() == "clicked Count"; }));
  EXPECT_THAT(logged(), testing::IsSupersetOf(Words{std::string("submitted ") + mixed_text,
                                                    "wrap True", "colour Blue"}));
}

TEST_P(Wayland, TypingStopsWhenTheFocusLeaves) {
  start_desktop();
  open("gtk3");
  // The space presses the button, which opens a dialog.
  const Json error =
      failure(in_window({"type", "--target", "button:Ask", " " + std::string(20'000, '7')}));
  EXPECT_EQ(outcome_of(error), "failed");
  EXPECT_THAT(error.dump(), HasSubstr("it lost the focus"));
}

using Debian13GnomeKeyboard = OnWayland;

TEST_F(Debian13GnomeKeyboard, WhatTheLayoutLacksIsNotPastedOutsideATextField) {
  start_compositor("gnome");
  open("wayland_gtk3");
  for (const Words& words : {Words{"type", "--target", "Source", "aé"}, Words{"key", "Ctrl+é"}}) {
    const Json error = failure(in_window(words));
    EXPECT_EQ(outcome_of(error), "unsupported");
    EXPECT_THAT(error.dump(), HasSubstr("layout lacks"));
  }
}

TEST_F(Debian13GnomeKeyboard, TextArrivesWithOtherLayoutsAndWithCapsLock) {
  start_compositor("gnome");
  open("wayland_gtk3");
  act({"key", "CapsLock"});
  expect_typed("aB 1");
  act({"key", "CapsLock"});
  // Each layout is active once a character that it lacks is refused outside a text field.
  for (const Words& layout : {Words{"[('xkb', 'de')]", "^"}, Words{"[('xkb', 'us+intl')]", "~"},
                              Words{"[('xkb', 'ru'), ('xkb', 'us')]", "a"}}) {
    SCOPED_TRACE(layout[0]);
    run({"gsettings", "set", "org.gnome.desktop.input-sources", "sources", layout[0]});
    ASSERT_TRUE(eventually([&] {
      return outcome_of(try_json(in_window({"type", "--target", "Source", layout[1]}))) ==
             "unsupported";
    }));
    for (const char* typed : {"zy@ 1.", "ßä", "да", "a^b", "\"~", "€"}) expect_typed(typed);
  }
}

using Debian13KWinKeyboard = OnWayland;

TEST_F(Debian13KWinKeyboard, NothingIsPastedIntoAWindowThatTakesTheFocus) {
  start_compositor("kwin");
  open("wayland_gtk3");
  text({"clipboard", "set", "kept"});
  std::string typed;
  for (int count = 0; count < 8000; ++count) typed += "é";
  const RunningProcess typing =
      start(Words{DESKHAND_PROGRAM} + in_window({"type", "--target", "edit:Name", typed}));
  ASSERT_TRUE(eventually([&] { return !act({"read", "edit:Name"}).value("text", "").empty(); }));
  open("wayland_gtk4");
  EXPECT_THAT(typing.try_finish().errors, HasSubstr("lost the focus"));
  EXPECT_EQ(act({"read", "edit:Name"})["text"], "");
  EXPECT_EQ(json({"clipboard", "get"})["text"], "kept");
}

TEST_F(Debian13KWinKeyboard, TextArrivesInEachActiveLayout) {
  make_folder(scratch / "XDG_CONFIG_HOME");
  write_file(scratch / "XDG_CONFIG_HOME/kxkbrc", "[Layout]\nLayoutList=de,ru,us\nUse=true\n");
  start_compositor("kwin");
  open("wayland_qt");
  for (const char* layout : {"0", "1", "2"}) {
    SCOPED_TRACE(layout);
    EXPECT_THAT(run({"gdbus", "call", "--session", "-d", "org.kde.KWin", "-o", "/Layouts", "-m",
                     "org.kde.KeyboardLayouts.setLayout", layout})
                    .output,
                HasSubstr("true"));
    for (const char* typed : {"zy@ 1.", "ßä", "да"}) expect_typed(typed);
  }
}

}  // namespace
}  // namespace deskhand::test
