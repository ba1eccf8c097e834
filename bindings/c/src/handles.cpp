#include "handles.hpp"

#include <array>
#include <atomic>
#include <cstddef>
#include <mutex>
#include <string>

#include "errors.hpp"

namespace surefoot::c_api {
namespace {

constexpr bool is_wide = sizeof(std::uintptr_t) >= 8;
constexpr std::uintptr_t max_slots = std::uintptr_t{1} << (is_wide ? 24 : 20);
/// JavaScript engines keep a number below 2^30 without allocating.
constexpr std::uintptr_t largest_id = is_wide ? ~std::uintptr_t{0} : (std::uintptr_t{1} << 30) - 1;
constexpr std::size_t page_size = 1024;

struct HandleSlot {
  /// 0 while it is free.
  std::atomic<std::uintptr_t> id = 0;
  std::uintptr_t last_id = 0;
  const char* type_name = nullptr;
  HandleObject* object = nullptr;
  HandleSlot* next_free = nullptr;
};

/// Pages are never moved or freed, so they can be read while another thread adds one, and while the program ends.
/// They outlast any allocator hook, so they cannot come from it. Most programs need only the first.
struct HandleTable {
  std::array<std::atomic<HandleSlot*>, max_slots / page_size> pages{};
  std::array<HandleSlot, page_size> first_page{};
  std::mutex mutex;
  std::uintptr_t used = 0;
  HandleSlot* first_free = nullptr;
};

constinit HandleTable table;
constinit thread_local bool is_thread_read_only = false;

HandleSlot* slot_of(std::uintptr_t id) {
  const std::uintptr_t index = id % max_slots;
  HandleSlot* page = table.pages[index / page_size].load(std::memory_order_acquire);
  return page != nullptr ? &page[index % page_size] : nullptr;
}

HandleSlot& allocate_slot() {
  if (table.first_free != nullptr) return *std::exchange(table.first_free, table.first_free->next_free);
  if (table.used == max_slots) fail(SUREFOOT_ERROR_MEMORY, {}, "there are too many handles", ErrorCode::over_limit);
  if (table.used % page_size == 0) {
    HandleSlot* page = table.used == 0 ? table.first_page.data() : new HandleSlot[page_size];
    table.pages[table.used / page_size].store(page, std::memory_order_release);
  }
  HandleSlot& slot = *slot_of(table.used);
  slot.last_id = table.used++;
  return slot;
}

}  // namespace

std::uintptr_t register_handle(std::unique_ptr<HandleObject> object, const char* type_name) {
  const std::scoped_lock lock(table.mutex);
  HandleSlot& slot = allocate_slot();
  slot.last_id += max_slots;
  slot.type_name = type_name;
  slot.object = object.release();
  slot.id.store(slot.last_id, std::memory_order_release);
  return slot.last_id;
}

HandleObject& find_handle(std::uintptr_t id, const char* type_name, const char* argument) {
  if (id == 0) fail(SUREFOOT_ERROR_NULL, argument, "is zero");
  const HandleSlot* slot = slot_of(id);
  if (slot == nullptr || slot->id.load(std::memory_order_acquire) != id) {
    fail(SUREFOOT_ERROR_STALE, argument, "has been destroyed, or was never made");
  }
  if (slot->type_name != type_name)
    fail(SUREFOOT_ERROR_STALE, argument, std::string("is a handle of the kind ") + slot->type_name);
  return *slot->object;
}

void release_handle(std::uintptr_t id) noexcept {
  if (id == 0) return;
  HandleSlot& slot = *slot_of(id);
  // The object is deleted after unlocking, since a game's destructor releases the handles of its world and its player.
  const std::unique_ptr<HandleObject> object(std::exchange(slot.object, nullptr));
  const std::scoped_lock lock(table.mutex);
  slot.id.store(0, std::memory_order_release);
  // A slot that has used up its ids is retired, so that no id ever names two objects.
  if (slot.last_id > largest_id - max_slots) return;
  slot.next_free = std::exchange(table.first_free, &slot);
}

void require_mutable(const HandleObject& object, const char* type_name) {
  if (object.is_owned_by_game) fail(SUREFOOT_ERROR_READ_ONLY, type_name, "is a game's, and only the game changes it");
  if (is_thread_read_only)
    fail(SUREFOOT_ERROR_READ_ONLY, type_name, "cannot be changed from inside a mode or a filter");
}

ReadOnlyScope::ReadOnlyScope() : was_read_only_(std::exchange(is_thread_read_only, true)) {}
ReadOnlyScope::~ReadOnlyScope() { is_thread_read_only = was_read_only_; }

}  // namespace surefoot::c_api
