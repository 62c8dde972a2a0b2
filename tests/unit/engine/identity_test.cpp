// What identifies a control: its record, question, label and page, without the numbers that run.
#include <string>
#include <utility>

#include "base/error.hpp"
#include "model/refusals.hpp"
#include "unit/rig.hpp"
#include "view/identity/numbers_in_text.hpp"

namespace deskhand::test {
namespace {

bool are_alike(const std::string& one, const std::string& other, Masking masking) {
  return mask_numbers(one, masking) == mask_numbers(other, masking);
}

TEST(NumbersInText, AreMaskedWhereTheyCount) {
  using Pair = std::pair<const char*, const char*>;
  for (const auto& [one, other] : {Pair{"Closing in 9 s", "Closing in 10 s"},
                                   Pair{"1 minute 5 seconds left", "59 seconds left"},
                                   Pair{"Restart in 30 seconds?", "Restart in 1 second?"}})
    EXPECT_TRUE(are_alike(one, other, Masking::Countdowns)) << one;
  for (const auto& [one, other] :
       {Pair{"999 kB", "1,0 MB"}, Pair{"a.iso: 3 of 10 MB (5 kB/s)", "a.iso: 4 of 10 MB (1 MB/s)"},
        Pair{"45%", "100 %"}, Pair{"Inbox (3)", "Inbox (12)"}}) {
    EXPECT_TRUE(are_alike(one, other, Masking::Quantities)) << one;
    EXPECT_FALSE(are_alike(one, other, Masking::Countdowns)) << one;
  }
  for (const auto& [one, other] : {Pair{"1041", "1042"}, Pair{"14:05", "14:06"},
                                   Pair{"Copied 300 files", "Copied 301 files"}}) {
    EXPECT_TRUE(are_alike(one, other, Masking::Counts)) << one;
    EXPECT_FALSE(are_alike(one, other, Masking::SmallCounts)) << one;
  }
}

TEST(NumbersInText, StayWhereTheyName) {
  using Pair = std::pair<const char*, const char*>;
  for (const auto& [one, other] :
       {Pair{"Invoice 1041", "Invoice 1042"}, Pair{"Order: 7", "Order: 8"}, Pair{"#7", "#8"},
        Pair{"$5", "$6"}, Pair{"IMG_1.jpg", "IMG_2.jpg"}, Pair{"1.jpg", "2.jpg"},
        Pair{"2024-01-05", "2024-01-06"}, Pair{"10.0.0.1", "10.0.0.2"}, Pair{"A1", "A2"}})
    EXPECT_FALSE(are_alike(one, other, Masking::Counts)) << one;
  EXPECT_FALSE(are_alike("Wait 30 seconds?", "Wait 60 seconds?", Masking::Countdowns));
}

struct Identity : OnFakeClock {
  Control& box(Control& parent) { return world.add(parent, Role::Pane, ""); }
  Control& label(Control& parent, const std::string& name) {
    return world.add(parent, Role::Text, name);
  }

  /// Adds a plain box with a label and a button "Delete", and returns the label.
  Control& row(const std::string& name) {
    Control& added = box(main.root);
    Control& who = label(added, name);
    world.add(added, Role::Button, "Delete").on_press = [this, &who] {
      deleted.push_back(who.node.name);
    };
    return who;
  }

  std::string click(const std::string& target) { return outcome({"click", target, "-q"}); }

  Words deleted;
};

TEST_F(Identity, OurOwnClickCarriesNoRefToARowThatDiffersOnlyInAQuantity) {
  Control& first = row("VAT 5%");
  Control& second = row("VAT 10%");
  const std::string remove = json({"find", "Delete", "--window", "Main"})["matches"][0]["ref"];
  main.root.children.front().children.back().on_press = [&] {
    first.node.name = std::exchange(second.node.name, "VAT 20%");
  };
  EXPECT_EQ(click(remove), "changed");
  EXPECT_EQ(click(remove), "stale_ref");
}

TEST_F(Identity, AFormsRefsEndWithItsRecordAndOutliveItsEdits) {
  Control& name = world.add(main.root, Role::Edit, "Name");
  Control& phone = world.add(main.root, Role::Edit, "Phone");
  name.node.value = "Alice";
  phone.node.value = "111";
  button("Next").on_press = [&] {
    name.node.value = "Bob";
    phone.node.value = "222";
  };
  button("Delete");
  const std::string name_ref = ref("Name");
  const std::string phone_ref = ref("Phone");
  const std::string remove = ref("Delete");
  EXPECT_EQ(outcome({"fill", name_ref, "Alicia", "-q"}), "changed");
  EXPECT_EQ(outcome({"fill", phone_ref, "112", "-q"}), "changed");
  EXPECT_EQ(outcome({"fill", name_ref, "Alison", "-q"}), "changed");
  EXPECT_EQ(click(remove), "unchanged");

  EXPECT_EQ(click(ref("Next")), "changed");
  EXPECT_EQ(click(remove), "stale_ref");
  for (const std::string& field : {name_ref, phone_ref})
    EXPECT_EQ(outcome({"fill", field, "999", "-q"}), "stale_ref");
}

TEST_F(Identity, ARefFollowsItsLabelWhenTwoFilledFieldsSwapLabels) {
  Control& first = world.add(main.root, Role::Edit, "Host");
  Control& second = world.add(main.root, Role::Edit, "Coupon");
  first.node.value = "one";
  second.node.value = "two";
  const std::string host = ref("Host");
  std::swap(first.node.name, second.node.name);
  EXPECT_EQ(outcome({"fill", host, "example", "-q"}), "changed");
  EXPECT_EQ(second.node.value, "example");
}

TEST_F(Identity, APlainRowKeepsItsRefWhenTheListShrinksToOneRowAndGrows) {
  button("Quit");
  Control& first = row("Alice");
  row("Bob");
  const std::string alice = ref("Delete");
  main.root.children.pop_back();
  click(alice);
  EXPECT_EQ(ref("Delete"), alice);
  row("Alice");
  first.node.name = "Carol";
  EXPECT_EQ(click(alice), "stale_ref");
  first.node.name = "Alice";
  main.root.children.back().children.front().node.name = "Dave";
  click(alice);
  EXPECT_THAT(deleted, ElementsAre("Alice", "Alice"));
}

TEST_F(Identity, ABoxOfLabelsBesideABoxOfButtonsIsAList) {
  Control& labels = box(main.root);
  Control& buttons = box(main.root);
  labels.node.bounds = Rect{0, 0, 100, 60};
  buttons.node.bounds = Rect{100, 0, 100, 60};
  for (const auto& [name, top] : {std::pair("Alice", 0), std::pair("Bob", 30)}) {
    label(labels, name).node.bounds = Rect{0, top, 100, 30};
    world.add(buttons, Role::Button, "Delete").node.bounds = Rect{100, top, 100, 30};
  }
  const std::string alice = ref("Delete");
  std::swap(labels.children.front().node.name, labels.children.back().node.name);
  click(alice);
  EXPECT_THAT(world.acted_on, ElementsAre(&buttons.children.back()));
}

TEST_F(Identity, ANumberThatTellsTwoRowsApartIsNoCounter) {
  Control& small = row("backup.tar, 12 MB");
  Control& large = row("backup.tar, 15 MB");
  const std::string twelve = ref("Delete");
  std::swap(small.node.name, large.node.name);
  click(twelve);
  EXPECT_THAT(deleted, ElementsAre("backup.tar, 12 MB"));
}

TEST_F(Identity, AClockInARowDoesNotExcuseAnotherNumber) {
  row("Alice");
  row("Bob");
  Control& amount = label(main.root.children.front(), "100");
  Control& time = label(main.root.children.front(), "10:00:00");
  const std::string alice = ref("Delete");
  for (int tick = 10; tick < 60; ++tick) {
    clock.after(Duration{(tick - 10) * 500},
                [&time, tick] { time.node.name = "10:00:" + std::to_string(tick); });
  }
  clock.sleep(Duration{600});
  click(alice);
  amount.node.name = "200";
  EXPECT_EQ(click(alice), "stale_ref");
  EXPECT_THAT(deleted, ElementsAre("Alice"));
}

TEST_F(Identity, ADisplayAndAPageNumberLeaveKeysAndNextValid) {
  Control& pager = box(main.root);
  Control& page = label(pager, "Page 1 of 5");
  world.add(pager, Role::Button, "Next").on_press = [&] { ++page.node.name[5]; };
  Control& display = label(main.root, "0");
  button("7").on_press = [&] { display.node.name += "7"; };
  const Words targets{ref("Next"), ref("7")};
  for (const std::string& target : targets + targets) EXPECT_EQ(click(target), "changed");
  EXPECT_EQ(page.node.name, "Page 3 of 5");
  EXPECT_EQ(display.node.name, "077");
}

TEST_F(Identity, AFieldThatShowsTheSelectedRowBelongsToThatRow) {
  Control& list = world.add(main.root, Role::List, "People");
  Control& ann = world.add(list, Role::ListItem, "Ann");
  Control& bob = world.add(list, Role::ListItem, "Bob");
  Control& phone = world.add(main.root, Role::Edit, "Phone");
  ann.node.states.set(State::Selected);
  phone.node.value = "111";
  const std::string anns = ref("Phone");
  std::swap(ann.node.states, bob.node.states);
  phone.node.value = "222";
  const Json refusal = json({"fill", anns, "333"});
  EXPECT_EQ(refusal["code"], "stale_ref");
  EXPECT_EQ(phone.node.value, "222");
  run({"fill", refusal["candidates"][0]["ref"], "444"});
  EXPECT_EQ(phone.node.value, "444");
}

TEST_F(Identity, AFieldIsNotReboundToItsTwinOnAnotherSlide) {
  Control& title = world.add(main.root, Role::Edit, "Title");
  Control& slide = label(world.add(main.root, Role::StatusBar, ""), "Slide 1 of 2");
  const std::string first = ref("Title");
  world.rebuild(title);
  slide.node.name = "Slide 2 of 2";
  EXPECT_EQ(outcome({"fill", first, "Intro"}), "stale_ref");
  slide.node.name = "Slide 1 of 3";
  EXPECT_EQ(json({"fill", first, "Intro"})["rebound"], true);
}

TEST_F(Identity, OurEditKeepsTheRefsOfItsRowAndOfItsDialog) {
  row("Alice");
  row("Bob");
  for (Control& each : main.root.children) world.add(each, Role::Edit, "Note");
  const Words refs{ref("Note"), ref("Delete")};
  run({"fill", refs[0], "call back", "-q"});
  click(refs[1]);
  EXPECT_THAT(deleted, ElementsAre("Alice"));

  Control& dialog = world.open("Rename", &main).root;
  Control& message = label(dialog, "Enter a name.");
  world.add(dialog, Role::Edit, "Name").on_press = [&] { message.node.name = "The name is free."; };
  const Control& ok = world.add(dialog, Role::Button, "OK");
  const Words answers{ref("Name", "Rename"), ref("OK", "Rename")};
  run({"fill", answers[0], "new", "-q"});
  click(answers[1]);
  EXPECT_EQ(world.acted_on.back(), &ok);
}

TEST_F(Identity, OurActionCarriesNoRefToARecordThatOnlyItsContainerNames) {
  for (const Role container : {Role::Group, Role::ListItem}) {
    for (const Role control : {Role::Button, Role::CheckBox}) {
      main.root.children.clear();
      Control& list = world.add(main.root, container == Role::Group ? Role::Pane : Role::List, "");
      for (const char* name : {"Alice", "Bob", "Carol"}) {
        Control& record = world.add(list, container, name);
        world.add(record, Role::Button, "Open");
        world.add(record, control, "Done").on_press = [&record] { record.node.name = "Dave"; };
      }
      const std::string alice = ref("Done");
      click(alice);
      ASSERT_EQ(list.children.front().node.name, "Dave");
      EXPECT_EQ(click(alice), "stale_ref") << name_of(container);
    }
  }
}

TEST_F(Identity, ACheckBoxThatEveryRowHasIsNotTheTitleOfItsRow) {
  for (const char* name : {"Alice", "Bob", "Carol"}) {
    Control& added = box(main.root);
    Control& star = world.add(added, Role::CheckBox, "Star");
    star.on_press = [&star, &who = label(added, name)] {
      star.node.states.set(State::Checked);
      who.node.name = "Dave";
    };
  }
  const std::string alice = ref("Star");
  EXPECT_EQ(click(alice), "changed");
  EXPECT_EQ(click(alice), "stale_ref");
}

TEST_F(Identity, IsCheckedAgainAfterATraceHasReadTheWindow) {
  Control& first = row("Alice");
  Control& second = row("Bob");
  run({"trace", "start", "trace"});
  for (int swap_at = 1; swap_at <= 8; ++swap_at) {
    const std::string wanted = first.node.name;
    const std::string target = ref("Delete");
    deleted.clear();
    int reads = 0;
    world.before_read = [&] {
      if (++reads == swap_at && deleted.empty()) std::swap(first.node.name, second.node.name);
    };
    click(target);
    world.before_read = [] {};
    EXPECT_THAT(deleted, ElementsAre(wanted)) << swap_at;
  }
}

TEST_F(Identity, IsFoundAgainWhenTheBackendSeesALateChange) {
  Control& first = row("Alice");
  Control& second = row("Bob");
  const std::string alice = ref("Delete");
  world.before_perform = [&](Operation) {
    if (first.node.name != "Alice") return;
    EXPECT_THAT(world.witnesses, Contains(first.node.native_id.key));
    std::swap(first.node.name, second.node.name);
    throw changed_before_sending();
  };
  EXPECT_EQ(json({"click", alice, "-q"})["rebound"], true);
  EXPECT_THAT(deleted, ElementsAre("Alice"));
}

void swap_twice_a_second(OnFakeClock& rig, Control& first, Control& second) {
  for (int turn = 1; turn < 100; ++turn) {
    rig.clock.after(Duration{turn * 500}, [&] {
      std::swap(first.node.name, second.node.name);
      rig.world.has_event = true;
    });
  }
}

TEST_F(Identity, ASlowPressIsSentJustAfterARestlessListHasChanged) {
  Control& first = row("Alice");
  Control& second = row("Bob");
  for (Control& each : main.root.children) {
    std::function<void()>& press = each.children.back().on_press;
    press = [this, press] { clock.after(Duration{250}, press); };
  }
  world.delivery.hold = Duration{285};
  swap_twice_a_second(*this, first, second);
  const std::string alice = ref("Delete");
  clock.sleep(Duration{400});
  // The first press comes before anything has shown that the list moves.
  for (int pause = 0; pause < 500; pause += 100) {
    clock.sleep(Duration{pause});
    click(alice);
  }
  EXPECT_EQ(deleted, Words(5, "Alice"));
}

TEST_F(Identity, APressIsRefusedIfReadingARestlessListUsesUpTheSafeTime) {
  Control& first = row("Alice");
  Control& second = row("Bob");
  world.delivery.hold = Duration{285};
  swap_twice_a_second(*this, first, second);
  const std::string alice = ref("Delete");
  world.before_read = [&] { clock.sleep(Duration{200}); };
  const Json reply = json({"click", alice});
  EXPECT_EQ(outcome_of(reply), "timeout");
  EXPECT_EQ(reply["retry_safe"], true);
  EXPECT_THAT(deleted, IsEmpty());
}

TEST_F(Identity, AListThatWasAtRestIsNotWatchedAndALostRaceGetsANote) {
  Control& first = row("Alice");
  Control& second = row("Bob");
  std::function<void()>& press = main.root.children.front().children.back().on_press;
  press = [this, press] { clock.after(Duration{250}, press); };
  world.delivery.hold = Duration{285};
  const std::string alice = ref("Delete");
  clock.sleep(Duration{2000});
  clock.after(Duration{100}, [&] {
    std::swap(first.node.name, second.node.name);
    world.has_event = true;
  });
  EXPECT_THAT(run({"click", alice, "-q"}).notes, Contains(HasSubstr("another row")));
}

}  // namespace
}  // namespace deskhand::test
