#pragma once

#include "routes.hpp"

// Writes the gallery's web pages, which have no scripts.
namespace scree::gallery {

std::string board_page(const Site& site, const Query& query, const Page& page);
// Chat programs need whole addresses for a preview, so this takes the site's.
std::string scene_page(const Site& site, const std::string& url, const Entry& entry, const Family& family);
std::string error_page(const Site& site, const std::string& cause);
std::string_view style_sheet();

}  // namespace scree::gallery
