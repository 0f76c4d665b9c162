#include "classroom/download/item.hpp"

#include "base/error.hpp"

namespace judge::classroom {

std::string Content::read() const {
  if (!failure.empty()) throw Error(failure);
  return spool ? spool->read(offset, size) : read_file(file);
}

void Item::refuse(std::string reason) {
  kind = Kind::refused;
  refusal = std::move(reason);
}

std::string Item::name() const { return path.substr(path.rfind('/') + 1); }

std::vector<Portfolio> portfolios_in(std::map<std::string, Portfolio> by_id) {
  std::vector<Portfolio> portfolios;
  portfolios.reserve(by_id.size());
  while (!by_id.empty()) portfolios.push_back(std::move(by_id.extract(by_id.begin()).mapped()));
  return portfolios;
}

Children children_of(const std::vector<Item>& items, std::string_view prefix) {
  Children children;
  for (const Item& item : items) {
    if (item.path.size() <= prefix.size() || !item.path.starts_with(prefix)) continue;
    const size_t slash = item.path.find('/', prefix.size());
    const size_t end = slash == std::string::npos ? item.path.size() : slash + 1;
    children[item.path.substr(prefix.size(), end - prefix.size())].push_back(&item);
  }
  return children;
}

std::vector<Item> items_below(const std::vector<const Item*>& items, std::size_t size) {
  std::vector<Item> below;
  below.reserve(items.size());
  for (const Item* item : items) below.emplace_back(*item).path.erase(0, size);
  return below;
}

}  // namespace judge::classroom
