#include "character/common/mover_base.hpp"

#include <span>

namespace surefoot {

void MoverBase::rewind(const MoverCheckpoint& to) {
  position_ = to.position;
  time_ = to.time;
  output_.legs.resize(to.legs);
  trace.undo_since(to.notes);
}

void MoverBase::report_event(EventType type, ObjectId object, ObjectId other) {
  output_.events.push_back({type, time_, object, other});
}

void MoverBase::report_landing(ObjectId ground, double speed) {
  output_.events.push_back({EventType::landed, time_, ground, {}, std::max(0.0, speed)});
}

void MoverBase::end_platform_pass(const PlatformMotion& platform) {
  platform_sizes_ = {output_.legs.size(), output_.contacts.size(), output_.events.size()};
  time_ = 0;
  platform_ = &platform;
}

// These legs need no sweep: the step that saved them swept the same body among the same solids.
void MoverBase::replay_platform_pass(const PlatformRecord& record) {
  static_cast<StepLists&>(output_) = record.saved;
  if (!output_.legs.empty()) position_ = output_.legs.back().to;
}

void MoverBase::save_own_move(PlatformRecord& record) const {
  const auto own = std::span(output_.legs).subspan(platform_sizes_.legs);
  record.own_legs.assign(own.begin(), own.end());
  // Other members keep clear of where the saving step ends, so its snap to the ground must be replayed too.
  if (!record.is_replayed && record.result) {
    for (const Leg& leg : own) record.saved.legs.push_back({leg.from, leg.to, 1, 1});
  }
}

double MoverBase::merge_path_segments(PathSweeper& sweeper, const PathShape& shape) {
  return solve_path({.world = world,
                     .filter = settings.filter,
                     .frame = frame,
                     .shape = shape,
                     .end = position_,
                     .carrier = platform_ != nullptr ? platform_->carrier : nullptr,
                     .platform = platform_sizes_,
                     .platform_height = std::min(start_height_, height_),
                     .height = height_,
                     .avoids_moving_solids = platform_ == nullptr || !platform_->was_crushed},
                    sweeper, output_);
}

}  // namespace surefoot
