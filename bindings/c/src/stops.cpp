#include "surefoot/stops.hpp"

#include <string>

#include "arguments.hpp"
#include "objects.hpp"
#include "values.hpp"

using namespace surefoot;
using namespace surefoot::c_api;

static_assert(SUREFOOT_STOP_PROBE == static_cast<int>(StopReason::probe));

surefoot_status surefoot_character_why_stopped(surefoot_character character, surefoot_world world,
                                               surefoot_stop* stop) {
  return guarded(__func__, [&] {
    surefoot_stop& written = deref(stop, "stop");
    const auto& body = lookup(character);
    const Stop found = why_stopped(lookup(world).view, body.settings, body.state, body.contacts).value_or(Stop{});
    written = {to_c(found.object), found.triangle, static_cast<uint32_t>(found.reason),
               to_c(found.point),  found.measured, found.limit};
  });
}

surefoot_status surefoot_stop_describe(const surefoot_stop* stop, char* text, size_t capacity, size_t* length) {
  return guarded(__func__, [&] {
    const surefoot_stop& given = deref(stop, "stop");
    require(given.reason <= SUREFOOT_STOP_PROBE, "reason", "is not a surefoot_stop_reason");
    const Stop converted{{},
                         static_cast<StopReason>(given.reason),
                         {},
                         number_from(given.measured, "measured"),
                         number_from(given.limit, "limit")};
    write_text(given.object.generation != 0 ? describe(converted) : std::string(), text, capacity, length);
  });
}
