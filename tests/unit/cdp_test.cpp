// Tests the parts of `cdp-attach` that need no browser.
#include "features/cdp/consent_dialog.hpp"
#include "features/cdp/websocket.hpp"
#include "os/console.hpp"
#include "os/loopback.hpp"
#include "support/jev_server.hpp"
#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

TEST(Consent, IsKnownByItsShapeAndNeverInAPage) {
  const auto found = [](Role around, int texts, int buttons) {
    Tree tree;
    const NodeIndex box = tree.add(tree.add(no_node, {.role = Role::Window}), {.role = around});
    for (int count = 0; count < texts; ++count)
      tree.add(box, {.role = Role::Text, .name = "text " + std::to_string(count)});
    const NodeIndex row = tree.add(box, {});
    for (int count = 0; count < buttons; ++count)
      tree.add(row, {.role = Role::Button, .name = "button"});
    return consent_dialogs(name_nodes(tree)).size();
  };
  EXPECT_EQ(found(Role::Group, 3, 3), 1U);
  EXPECT_EQ(found(Role::Document, 3, 3) + found(Role::Group, 2, 3) + found(Role::Group, 3, 2) +
                found(Role::Group, 4, 3),
            0U);
}

TEST(Loopback, APortTellsItsOwnerAndItsClients) {
  const JevServer server;
  const Deadline deadline(Duration{60'000});
  EXPECT_THAT(use_of_port(server.port()).listeners, ElementsAre(process_context().caller_pid));
  WebSocket client(server.port(), "/v1/models", deadline);
  ASSERT_TRUE(eventually([&] { return client.answer().has_value(); }));
  EXPECT_EQ(client.answer(), "HTTP/1.1 200 Reply");
  EXPECT_EQ(use_of_port(server.port()).clients, 1U);
  EXPECT_EQ(get_from_port(server.port(), "/v1/models", deadline), R"({"models":[]})");
  const int unused = free_port();
  EXPECT_FALSE(use_of_port(unused).has_listener);
  EXPECT_EQ(connect_to_port(unused, deadline), nullptr);
}

}  // namespace
}  // namespace deskhand::test
