#include "import/gltf/json_field.hpp"

#include <cmath>

#include <nlohmann/json.hpp>

#include "import/parse_error.hpp"
#include "io/json.hpp"
#include "io/text.hpp"

namespace surefoot::import {
namespace {

std::string describe(const nlohmann::json& value) {
  if (value.is_number()) return io::format_number(value.get<double>());
  if (value.is_string()) return io::quote(value.get_ref<const std::string&>());
  if (value.is_boolean()) return value.get<bool>() ? "true" : "false";
  return value.is_array() ? "a list" : "an object";
}

}  // namespace

JsonField::JsonField(const nlohmann::json* value, std::string path)
    : value_(value == nullptr || value->is_null() ? nullptr : value), path_(std::move(path)) {}

void JsonField::fail(const Error& cause) const { throw ParseError(path_.empty() ? "the document" : path_, cause); }

void JsonField::fail_type(const std::string& wanted) const {
  if (value_ == nullptr) fail("is missing; it must be " + wanted);
  fail("must be " + wanted + ", not " + describe(*value_));
}

bool JsonField::is_object() const { return value_ != nullptr && value_->is_object(); }

JsonField JsonField::operator[](std::string_view key) const {
  const std::string name(key);
  std::string path = path_.empty() ? name : path_ + '.' + name;
  if (value_ == nullptr) return {nullptr, std::move(path)};
  if (!value_->is_object()) fail_type("an object");
  const auto member = value_->find(name);
  return {member == value_->end() ? nullptr : &*member, std::move(path)};
}

std::size_t JsonField::size() const {
  if (value_ == nullptr) return 0;
  if (!value_->is_array()) fail_type("a list");
  return value_->size();
}

JsonField JsonField::at(std::size_t index) const {
  return {index < size() ? &(*value_)[index] : nullptr, path_ + '[' + std::to_string(index) + ']'};
}

std::size_t JsonField::index_in(const JsonField& list) const {
  const std::uint64_t index = whole();
  if (index >= list.size()) {
    fail(std::to_string(index) + " is out of range: there are " + std::to_string(list.size()) + " " + list.path());
  }
  return index;
}

std::uint64_t JsonField::whole() const {
  constexpr double largest = 0x1p48;
  const double value = value_ != nullptr && value_->is_number() ? value_->get<double>() : -1;
  if (value < 0 || value != std::floor(value)) fail_type("a whole number from 0");
  if (value > largest) fail(describe(*value_) + " is too large");
  return static_cast<std::uint64_t>(value);
}

double JsonField::number() const {
  if (value_ == nullptr || !value_->is_number()) fail_type("a number");
  return value_->get<double>();
}

std::string_view JsonField::text() const {
  if (value_ == nullptr || !value_->is_string()) fail_type("text");
  return value_->get_ref<const std::string&>();
}

bool JsonField::flag() const {
  if (value_ == nullptr) return false;
  if (!value_->is_boolean()) fail_type("true or false");
  return value_->get<bool>();
}

std::shared_ptr<const nlohmann::json> parse_document(std::string_view bytes) {
  const Result<std::string> text = io::to_utf8(std::string(bytes));
  if (!text) throw ParseError(text.error());
  // Some exporters pad with zeros where the format asks for spaces.
  const std::string_view unpadded = std::string_view(*text).substr(0, text->find_last_not_of('\0') + 1);
  Result<nlohmann::json> json = io::parse_json(unpadded, {.max_depth = 256});
  if (!json) throw ParseError(json.error());
  return std::make_shared<const nlohmann::json>(std::move(*json));
}

}  // namespace surefoot::import
