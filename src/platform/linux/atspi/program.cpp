#include "platform/linux/atspi/program.hpp"

#include <algorithm>

#include "base/error.hpp"

#include "platform/linux/atspi/toolkits/toolkit.hpp"
#include "platform/platform.hpp"

namespace deskhand::atspi {
namespace {

void wait_for_replies(Pipeline& calls, Deadline deadline) {
  if (!calls.wait(deadline, unresponsive_after)) {
    throw Error(Code::Unresponsive, "the program is not responding",
                "try again once it has finished its work");
  }
}

}  // namespace

Programs::~Programs() {
  for (auto& [name, program] : known_) {
    program.sockets.release(std::move(program.direct));
    try {
      program.sockets.hand_over();
    } catch (const Error&) {
      // Without the keeper, the next command opens a connection of its own.
      continue;
    }
  }
}

const Program& Programs::owning(const Object& object, Deadline deadline) {
  if (const auto found = known_.find(object.bus); found != known_.end()) return found->second;
  ToolkitIdentity identity;
  Pipeline calls;
  fetch_identity(calls, shared_, object.bus, identity);
  wait_for_replies(calls, deadline);
  Program program{.bus_name = object.bus, .quirks = quirks_for(identity), .shared = shared_};
  if (program.quirks.has_direct_socket) {
    const Object root{object.bus, root_path};
    CallBatch batch(program, deadline);
    std::string address;
    batch.call(root, application, "GetApplicationBusAddress", into(address));
    batch.wait();
    // A sandboxed program names a socket that only it can see. Another user's socket refuses us.
    if (is_own_socket(address)) program.sockets = {context_, address};
    program.direct = program.sockets.take_rationed();
    bool works = true;
    if (program.direct)
      batch.call(root, accessible, "GetRole", [&](Reply& reply) { works = !reply.failed(); });
    batch.wait();
    if (!works) {
      program.direct.reset();
      program.sockets = {};
    }
  }
  return known_.emplace(object.bus, std::move(program)).first->second;
}

void CallBatch::wait() { wait_for_replies(pipeline_, deadline); }

bool CallBatch::has_lost_program() const {
  if (!pipeline_.has_lost_callee()) return false;
  // The lost callee may have been only an embedded program.
  Pipeline ping;
  ping.call(program.shared, {program.bus_name, root_path}, accessible, "GetRole", {});
  ping.wait(deadline, unresponsive_after);
  return ping.has_lost_callee();
}

void CallBatch::climb(std::vector<Object>& lineage) {
  constexpr std::size_t max_generations = 256;
  if (lineage.back().path == root_path || lineage.size() >= max_generations) return;
  get(lineage.back(), accessible, "Parent", [this, &lineage](Reply& reply) {
    Object parent = reply.object();
    if (parent.is_null() || std::ranges::find(lineage, parent) != lineage.end()) return;
    lineage.push_back(std::move(parent));
    climb(lineage);
  });
}

std::vector<std::vector<Object>> CallBatch::lineages(const std::vector<Object>& objects) {
  std::vector<std::vector<Object>> result;
  result.reserve(objects.size());
  for (const Object& object : objects) climb(result.emplace_back(1, object));
  wait();
  return result;
}

Object CallBatch::object_at(const Object& parent, Point point) {
  Object hit;
  call(parent, component, "GetAccessibleAtPoint", into(hit), "iiu", point.x, point.y,
       program.coordinates());
  wait();
  return hit == parent ? Object{} : hit;
}

Pipeline::Handler into(std::string& string) {
  return [&string](Reply& reply) { string = reply.text(); };
}

Pipeline::Handler into(std::int32_t& integer) {
  return [&integer](Reply& reply) {
    if (!reply.failed()) integer = reply.integer();
  };
}

Pipeline::Handler into(Object& object) {
  return [&object](Reply& reply) { object = reply.object(); };
}

Pipeline::Handler into(std::optional<Rect>& rect) {
  return [&rect](Reply& reply) { rect = reply.rect(); };
}

Pipeline::Handler into(AtspiRole& atspi_role) {
  return [&atspi_role](Reply& reply) { atspi_role = read_role(reply); };
}

Pipeline::Handler into(Interfaces& interfaces) {
  return [&interfaces](Reply& reply) { interfaces = read_interfaces(reply); };
}

Pipeline::Handler into(AtspiStates& atspi_states) {
  return [&atspi_states](Reply& reply) { atspi_states = read_states(reply); };
}

}  // namespace deskhand::atspi
