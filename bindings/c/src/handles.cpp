#include "handles.hpp"

#include <array>
#include <atomic>
#include <cstddef>
#include <mutex>
#include <string>

#include "failure.hpp"

namespace surefoot::c_api {
namespace {

constexpr bool is_wide = sizeof(std::uintptr_t) >= 8;
constexpr std::uintptr_t most_places = std::uintptr_t{1} << (is_wide ? 24 : 20);
/// JavaScript engines keep a number below 2^30 without allocating.
constexpr std::uintptr_t largest_id = is_wide ? ~std::uintptr_t{0} : (std::uintptr_t{1} << 30) - 1;
constexpr std::size_t page_size = 1024;

struct Place {
  /// 0 while it is free.
  std::atomic<std::uintptr_t> id = 0;
  std::uintptr_t last_id = 0;
  const char* noun = nullptr;
  Holding* holding = nullptr;
  Place* next_free = nullptr;
};

/// Pages are never moved or freed, so they can be read while another thread adds one, and while the program ends.
struct Table {
  std::array<std::atomic<Place*>, most_places / page_size> pages{};
  std::mutex mutex;
  std::uintptr_t used = 0;
  Place* first_free = nullptr;
};

constinit Table table;

Place* place_of(std::uintptr_t id) {
  const std::uintptr_t index = id % most_places;
  Place* page = table.pages[index / page_size].load(std::memory_order_acquire);
  return page != nullptr ? &page[index % page_size] : nullptr;
}

Place& take_place() {
  if (table.first_free != nullptr) return *std::exchange(table.first_free, table.first_free->next_free);
  if (table.used == most_places) refuse(SUREFOOT_ERROR_MEMORY, {}, "there are too many handles");
  if (table.used % page_size == 0) {
    table.pages[table.used / page_size].store(new Place[page_size], std::memory_order_release);
  }
  Place& place = *place_of(table.used);
  place.last_id = table.used++;
  return place;
}

}  // namespace

std::uintptr_t enter(std::unique_ptr<Holding> holding, const char* noun) {
  const std::scoped_lock lock(table.mutex);
  Place& place = take_place();
  place.last_id += most_places;
  place.noun = noun;
  place.holding = holding.release();
  place.id.store(place.last_id, std::memory_order_release);
  return place.last_id;
}

Holding& look_up(std::uintptr_t id, const char* noun, const char* argument) {
  if (id == 0) refuse(SUREFOOT_ERROR_NULL, argument, "is zero");
  const Place* place = place_of(id);
  if (place == nullptr || place->id.load(std::memory_order_acquire) != id) {
    refuse(SUREFOOT_ERROR_STALE, argument, "has been destroyed, or was never made");
  }
  if (place->noun != noun)
    refuse(SUREFOOT_ERROR_STALE, argument, std::string("is a handle of the kind ") + place->noun);
  return *place->holding;
}

void strike_out(std::uintptr_t id) noexcept {
  if (id == 0) return;
  Place& place = *place_of(id);
  // It is deleted after the lock is let go, since a game strikes out its world and its player.
  const std::unique_ptr<Holding> holding(std::exchange(place.holding, nullptr));
  const std::scoped_lock lock(table.mutex);
  place.id.store(0, std::memory_order_release);
  // A place that has used up its ids is retired, so that no id ever names two objects.
  if (place.last_id > largest_id - most_places) return;
  place.next_free = std::exchange(table.first_free, &place);
}

void refuse_if_lent(const Holding& holding, const char* noun) {
  if (holding.is_lent) refuse(SUREFOOT_ERROR_READ_ONLY, noun, "is a game's, and only the game changes it");
}

}  // namespace surefoot::c_api
