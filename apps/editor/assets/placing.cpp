#include "editor/assets/placing.hpp"

#include "editor/model/commands.hpp"

namespace surefoot::editor {

std::optional<Error> Placing::hold(Document& document, const std::filesystem::path& file,
                                   const std::function<Vec3()>& find_place) {
  take_away(document);
  const Vec3 place = find_place();
  document.begin_gesture("Add " + file.stem().string());
  gesture_ = document.gesture();
  std::optional<Error> error = add_model(document, file, place);
  if (error) take_away(document);
  return error;
}

void Placing::take_away(Document& document) const {
  if (is_held(document)) document.cancel_gesture();
}

void Placing::drop(Document& document) const {
  if (is_held(document)) document.end_gesture();
}

bool Placing::is_held(const Document& document) const { return gesture_ != 0 && document.gesture() == gesture_; }

}  // namespace surefoot::editor
