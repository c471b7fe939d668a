#pragma once

#include <filesystem>

#include "board/board.hpp"
#include "message.hpp"

namespace scree::gallery {

struct Site {
    std::string name = "Scree gallery";
    std::string url{};             // Visitors reach it here. If this is empty, the request's Host is taken.
    std::filesystem::path game{};  // The browser build is in this folder, if anywhere.
    bool trusts_proxy = false;
};

// Never throws.
Reply answer(const Request& request, Board& board, const Site& site);

}  // namespace scree::gallery
