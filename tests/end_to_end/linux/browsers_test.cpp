// Tests the features that only browsers have, and the remedy that is given for a program with no
// tree.

#include "end_to_end/linux/chromium.hpp"
#include "end_to_end/linux/on_x11.hpp"
#include "os/files.hpp"

namespace deskhand::test {
namespace {

class Browser : public OnX11, public testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override {
    OnX11::SetUp();
    window = launch(fixture(GetParam()))["ref"];
    text({"wait", "Delete", "--window", window, "--timeout", "120"});
  }

  Json act(const Words& words) { return json(words + Words{"--window", window}); }

  std::string window;
};

TEST_P(Browser, APageIsReadInReadingOrder) {
  const std::string page = act({"read", "document:", "--full"})["text"];
  EXPECT_THAT(page, HasSubstr("Terms\nPlease read our terms before you order, and then pay."));
  EXPECT_THAT(page, HasSubstr("Item 1\t10 kg\nItem 2\t20 kg"));
  EXPECT_THAT(page, testing::AllOf(StartsWith("Count: 0\n"), Not(HasSubstr("hunter")),
                                   Not(HasSubstr("\uFFFC"))));
  EXPECT_THAT(text({"snapshot", "--window", window}),
              HasSubstr(R"([Text] "Please read our terms before you order, and then pay.")"));
}

TEST_P(Browser, ANumberFieldShowsWhatWasLastTyped) {
  for (const char* number : {"5", "7", "3", "", "8", "1.50"}) {
    EXPECT_EQ(outcome_of(act({"fill", "Quantity", number, "-q"})), "changed");
    EXPECT_EQ(act({"get", "Quantity", "value"})["value"], number);
  }
}

TEST_P(Browser, AFileIsChosenInTheNativePicker) {
  write_file(scratch / "note.txt", "from the disk");
  text(
      {"click",
       json({"find", "Attachment", "--type", "Button", "--window", window})["matches"].at(0)["ref"],
       "-q"});
  const std::string picker =
      json({"wait", "--window", "File", "--timeout", "120"})["windows"].at(0)["ref"];
  if (GetParam() == "chromium") {
    EXPECT_THAT(json({"snapshot", "--window", picker})["notes"].dump(),
                testing::AllOf(HasSubstr("no tree"), HasSubstr("choose-file")));
  }
  EXPECT_EQ(outcome_of(act({"choose-file", scratch / "note.txt"})), "closed");
  EXPECT_TRUE(file_eventually_has(scratch / "log", "file from the disk"));
}

using ChromiumPicker = OnX11;

TEST_F(ChromiumPicker, ItsButtonIsFoundInAHeaderBarAndInGerman) {
  make_folder(scratch / "gtk-3.0");
  write_file(scratch / "gtk-3.0/settings.ini", "[Settings]\ngtk-dialogs-use-header=1\n");
  environment["XDG_CONFIG_HOME"] = scratch.folder();
  environment["LANGUAGE"] = "de";
  write_file(scratch / "note.txt", "from the disk");
  write_file(scratch / "note.txt.old", "a completion");
  const std::string window = launch(fixture("chromium"))["ref"];
  const Json found =
      json({"wait", "Attachment", "--type", "Button", "--window", window, "--timeout", "120"});
  text({"click", found["matches"].at(0)["ref"], "-q"});
  EXPECT_THAT(text({"choose-file", scratch / "note.txt", "--window", window, "--timeout", "120"}),
              HasSubstr("Datei öffnen"));
  EXPECT_TRUE(file_eventually_has(scratch / "log", "file from the disk"));
}

using ChromiumTokens = OnX11;

TEST_F(ChromiumTokens, AFieldThatMakesATokenOfItsTextKeepsItsOtherTokens) {
  write_file(scratch / "tags.html",
             R"(<title>Tags</title><div><span id=tags></span><input aria-label=Tag
      onkeydown="if (event.ctrlKey && !value) tags.innerHTML = ''"
      onblur="if (value) tags.innerHTML += `<button>${value}</button>`; value = ''"></div>
      <input aria-label=Lost onblur="value = ''"><button>Done</button>)");
  const std::string window =
      launch(chromium_command(scratch / "profile", "file://" + scratch / "tags.html"))["ref"];
  const Words there{"--window", window, "--timeout", "120"};
  for (const char* tag : {"red", "blue"})
    EXPECT_THAT(json(Words{"fill", "edit:Tag", tag} + there)["notes"].dump(),
                HasSubstr("has made"));
  EXPECT_THAT(each(json({"snapshot", "--window", window})["elements"], "name"),
              testing::IsSupersetOf({"red", "blue"}));
  EXPECT_EQ(error_code(Words{"fill", "edit:Lost", "green"} + there), "failed");
}

using ChromiumLongTable = OnX11;

TEST_F(ChromiumLongTable, ASelectorSeesEveryTwinInTheFarRows) {
  write_file(scratch / "rows.html", R"html(<title>Rows</title><p id=said>Nothing</p>
      <table id=rows onclick="said.textContent = 'Clicked ' + event.target.textContent"></table>
      <script>
      const twins = [
        ['<button>Plain</button>', '<button>PLAIN</button><button>Plain</button>'],
        ['<button>Two parts</button>', '<a href=#>Tw<b>o</b> parts</a>'],
        ['<button>Labelled</button>', '<button aria-label=Labelled>x</button>'],
        ['<button>Tip</button>', '<button title=Tip></button>'],
        ['<button>Picture</button>', '<button><img alt=Picture src=none></button>'],
        ['<button>Neighbour</button>', '<span>Neighbour</span> <input>'],
        ['<button>Framed</button>', '<iframe srcdoc="<button>Framed</button>"></iframe>'],
        ['<button>Ending...</button>', '<button>Ending</button>']];
      for (let row = 0; row < 400; ++row) {
        const twin = twins[row]?.[0] ?? twins[row - 300]?.[1] ?? '';
        rows.insertRow().innerHTML = `<td>Row ${row}<td>${twin}<td><button>Delete ${row}</button>`;
      }
      </script>)html");
  const std::string window =
      launch(chromium_command(scratch / "profile", "file://" + scratch / "rows.html"))["ref"];
  const Words there{"--window", window, "--timeout", "120"};
  text(Words{"wait", "Delete 399"} + there);
  for (const char* name :
       {"Plain", "Two parts", "Labelled", "Tip", "Picture", "Neighbour", "Framed"})
    EXPECT_EQ(error_code(Words{"click", name} + there), "ambiguous") << name;
  for (const std::string name : {"Delete 3", "Delete 250", "Ending"}) {
    EXPECT_EQ(outcome_of(json(Words{"click", name, "-q"} + there)), "changed") << name;
    EXPECT_THAT(each(json({"find", "Clicked", "--window", window})["matches"], "name"),
                ElementsAre("Clicked " + name));
  }
}

using ChromiumBubble = OnX11;

TEST_F(ChromiumBubble, ItsFieldIsFilledAlthoughItIsNoWindowOfTheXServer) {
  const std::string window = launch(fixture("chromium"))["ref"];
  text({"wait", "Delete", "--window", window, "--timeout", "120"});
  const auto act = [&](const Words& words) {
    return json(words + Words{"--window", window, "--timeout", "60"});
  };
  act({"click", "button:Bookmark this tab", "-q"});
  act({"fill", "edit:Bookmark name", "Short", "-q"});
  EXPECT_EQ(act({"get", "edit:Bookmark name", "value"})["value"], "Short");
}

INSTANTIATE_TEST_SUITE_P(Linux, Browser, testing::Values("chromium", "firefox"),
                         [](const auto& instance) { return instance.param; });

struct Unreadable {
  std::string toolkit;
  Words environment;
  std::string remedy;
};

class Remedy : public OnX11, public testing::WithParamInterface<Unreadable> {};

TEST_P(Remedy, IsTheOneForThatToolkit) {
  const std::string& toolkit = GetParam().toolkit;
  const Words command = toolkit == "office"
                            ? Words{"soffice", "--norestore", "--nologo",
                                    "-env:UserInstallation=file://" + scratch / "profile"}
                            : fixture(toolkit);
  // The program finds no bus, so no setting of the desktop can switch its accessibility on.
  in_background(Words{"env", "DBUS_SESSION_BUS_ADDRESS=disabled:", "AT_SPI_BUS_ADDRESS=disabled:"} +
                GetParam().environment + command);
  const std::string window = json({"wait", "--window", toolkit == "office" ? "soffice" : "Fixture",
                                   "--timeout", "120"})["windows"]
                                 .at(0)["ref"];
  EXPECT_THAT(json({"snapshot", "--window", window})["notes"].dump(), HasSubstr(GetParam().remedy));
}

INSTANTIATE_TEST_SUITE_P(
    Linux, Remedy,
    testing::Values(Unreadable{"gtk3", {"NO_AT_BRIDGE=1"}, "without NO_AT_BRIDGE"},
                    Unreadable{"gtk4", {"GTK_A11Y=none"}, "without GTK_A11Y"},
                    Unreadable{"qt6", {}, "QT_LINUX_ACCESSIBILITY_ALWAYS_ON=1"},
                    Unreadable{"swing", {}, "AtkWrapper"},
                    Unreadable{
                        "chromium", {"ACCESSIBILITY_ENABLED=0"}, "--force-renderer-accessibility"},
                    Unreadable{"firefox", {"GNOME_ACCESSIBILITY=0"}, "GNOME_ACCESSIBILITY=1"},
                    Unreadable{"office", {"SAL_USE_VCLPLUGIN=gen"}, "libreoffice-gtk3"}),
    [](const auto& instance) { return instance.param.toolkit; });

}  // namespace
}  // namespace deskhand::test
