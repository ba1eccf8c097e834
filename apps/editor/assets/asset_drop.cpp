#include "editor/assets/asset_drop.hpp"

#include "editor/model/commands.hpp"

namespace surefoot::editor {

std::optional<Error> AssetDrop::hover(EditorDocument& document, const std::filesystem::path& file,
                                      const std::function<Vec3()>& find_place) {
  cancel(document);
  const Vec3 place = find_place();
  document.begin_transaction("Add " + file.stem().string());
  transaction_ = document.transaction();
  std::optional<Error> error = add_model(document, file, place);
  if (error) cancel(document);
  return error;
}

void AssetDrop::cancel(EditorDocument& document) const {
  if (is_active(document)) document.cancel_transaction();
}

void AssetDrop::drop(EditorDocument& document) const {
  if (is_active(document)) document.commit_transaction();
}

bool AssetDrop::is_active(const EditorDocument& document) const {
  return transaction_ != 0 && document.transaction() == transaction_;
}

}  // namespace surefoot::editor
